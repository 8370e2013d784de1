/** Fragment pools and outlines as text, for JSON. */
export function packIntegers(integers: Int32Array): string {
  return Buffer.from(integers.buffer, integers.byteOffset, integers.byteLength).toString("base64");
}

export function unpackIntegers(text: string): Int32Array {
  const bytes = Buffer.from(text, "base64");
  // A copy, because a small Buffer is a slice of a shared block that it would keep alive.
  return new Int32Array(bytes.buffer.slice(bytes.byteOffset, bytes.byteOffset + bytes.length));
}
