/** Spares a busy server a query for each request, and is short enough that a change acts at once. */
const GOOD_FOR_MS = 50;
/** Early enough that the next answer is as a rule there in time, even if it waits for one of SQLite's commits. */
const ASK_AGAIN_MS = 20;

interface Asking<Answer> {
  readonly at: number;
  readonly answer: Promise<Answer>;
}

/** The database's answer to a question that was put no more than 50 ms ago. */
export class RecentAnswer<Answer> {
  private latest?: Asking<Answer>;
  private answered?: Asking<Answer>;

  constructor(private readonly ask: () => Promise<Answer>) {}

  get(): Promise<Answer> {
    const now = performance.now();
    if (!this.latest || now - this.latest.at > ASK_AGAIN_MS) this.latest = this.askAt(now);
    return (this.answered && now - this.answered.at <= GOOD_FOR_MS ? this.answered : this.latest).answer;
  }

  private askAt(at: number): Asking<Answer> {
    const asking = { at, answer: this.ask() };
    asking.answer.then(
      () => {
        if (!this.answered || this.answered.at < at) this.answered = asking;
      },
      () => {
        if (this.latest === asking) this.latest = undefined;
      },
    );
    return asking;
  }
}
