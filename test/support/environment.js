import { TestEnvironment } from "jest-environment-node";

/** ONNX Runtime checks tensors with `instanceof`, which fails on the sandbox's own typed arrays. */
export default class HostArraysEnvironment extends TestEnvironment {
  async setup() {
    await super.setup();
    // A test's `process.env` is a copy, which the runtime's native code does not read.
    process.env.ORT_DISABLE_TELEMETRY = "1";
    Object.assign(this.global, { Float32Array, Int32Array, BigInt64Array, Uint8Array, ArrayBuffer });
  }
}
