import type { InferenceSession } from "onnxruntime-node";

// The runtime reports to its maker and writes a device id unless this is set before it loads. An import statement
// would load it first.
process.env.ORT_DISABLE_TELEMETRY = "1";
const runtime = await import("onnxruntime-node");

export const { Tensor } = runtime;
export type Tensor = InstanceType<typeof Tensor>;
export type { InferenceSession };

export function openSession(path: string): Promise<InferenceSession> {
  // Work is spread over processes, so threads here would only compete with them.
  return runtime.InferenceSession.create(path, { intraOpNumThreads: 1, interOpNumThreads: 1 });
}
