import { hasTime, nextTurn } from "../taking-turns.js";

/** Lets the fields of one large operation be resolved in turns. */
export class Pacer {
  private readonly steps: (() => void)[] = [];
  private isDraining = false;

  /** `mayGoOn` is asked before each step. After a no, what still waits is never resolved. */
  constructor(private readonly mayGoOn: () => boolean) {}

  /** Resolves with `value` in a turn that has time for the work that waits on it. */
  later<Value>(value: Value): Promise<Value> {
    return new Promise((resolve) => {
      this.steps.push(() => resolve(value));
      if (!this.isDraining) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.isDraining = true;
    // Steps add further steps. Each is let go once taken, or all that it made would outlive many collections.
    while (this.steps.length > 0) {
      // The work that the last step released runs here, before the clock is read.
      await Promise.resolve();
      if (!hasTime()) await nextTurn();
      if (!this.mayGoOn()) return;
      this.steps.shift()!();
    }
    this.isDraining = false;
  }
}
