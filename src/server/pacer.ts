import { hasTime, nextTurn } from "../taking-turns.js";

/** Lets the fields of one large operation be resolved in turns. */
export class Pacer {
  private steps: (() => void)[] = [];

  /** `mayGoOn` is asked before each step. After a no, what still waits is never resolved. */
  constructor(private readonly mayGoOn: () => boolean) {}

  /** Resolves with `value` in a turn that has time for the work that waits on it. */
  later<Value>(value: Value): Promise<Value> {
    return new Promise((resolve) => {
      if (this.steps.push(() => resolve(value)) === 1) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    // Steps add further steps, which the loop reaches too.
    for (const step of this.steps) {
      // The work that the last step released runs here, before the clock is read.
      await Promise.resolve();
      if (!hasTime()) await nextTurn();
      if (!this.mayGoOn()) return;
      step();
    }
    this.steps = [];
  }
}
