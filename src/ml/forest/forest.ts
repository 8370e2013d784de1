import { FINGERPRINT_BITS } from "./fingerprint.js";
import { packagePath } from "../../package-path.js";
import { type InferenceSession, openSession, Tensor } from "../onnx.js";

/** The baseline of Baltruschat and Czodrowski (2020): one pKa per molecule, from its fingerprint. */
export class Forest {
  private constructor(private readonly session: InferenceSession) {}

  static async load(): Promise<Forest> {
    return new Forest(await openSession(packagePath("models/forest.onnx")));
  }

  /** Each fingerprint is the list of its set bits. */
  async predict(fingerprints: readonly (readonly number[])[]): Promise<number[]> {
    if (fingerprints.length === 0) return [];
    const dense = new Float32Array(fingerprints.length * FINGERPRINT_BITS);
    fingerprints.forEach((bits, row) => bits.forEach((bit) => (dense[row * FINGERPRINT_BITS + bit] = 1)));
    const { pKa } = await this.session.run({
      fingerprints: new Tensor(dense, [fingerprints.length, FINGERPRINT_BITS]),
    });
    // Past four decimals the float32 sum depends on the size of the batch.
    return Array.from(pKa.data as Float32Array, (value) => Number(value.toFixed(4)));
  }
}
