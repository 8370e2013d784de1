/** A jest reporter that names what was skipped, which jest itself only counts. */
export default class SkippedTests {
  /** @param {import("@jest/types").Config.GlobalConfig} config */
  constructor(config) {
    this.config = config;
  }

  /** @param {unknown} _contexts @param {import("@jest/test-result").AggregatedResult} results */
  onRunComplete(_contexts, { testResults }) {
    // Tests that a pattern leaves out count as skipped too.
    if (this.config.testNamePattern) return;
    const skipped = testResults.flatMap((file) =>
      file.testResults.filter(({ status }) => status === "pending"),
    );
    if (skipped.length > 0)
      console.error(`\nSkipped:\n${skipped.map(({ fullName }) => `  ${fullName}\n`).join("")}`);
  }
}
