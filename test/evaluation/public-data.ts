import { existsSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../src/package-path.js";

/** Copies of the public sets' files. They are not ours to ship, so tests that need them may be skipped. */
export const PUBLIC_DATA = process.env.PROTOMER_TEST_DATA ?? join(packagePath("."), "../shared/data");

export function describeWithPublicData(title: string, suite: () => void): void {
  if (existsSync(PUBLIC_DATA)) describe(title, suite);
  else describe.skip(`(no public data sets at PROTOMER_TEST_DATA) ${title}`, suite);
}
