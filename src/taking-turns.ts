// Long work on the main thread is done in turns, so that a server answers other requests in between. There is
// one turn to each round of the event loop, however many callers have long work.

/** A cached lookup takes a few rounds, and may meet a turn in each. */
const TURN_MS = 0.5;

let turnEnds: number | undefined;
const waiting: (() => void)[] = [];

/** Whether long work may go on now. If not, it must await `nextTurn`. */
export function hasTime(): boolean {
  if (turnEnds === undefined) beginTurn();
  return performance.now() < turnEnds!;
}

/** Callers get their turns in the order in which they asked. */
export function nextTurn(): Promise<void> {
  if (turnEnds === undefined) beginTurn();
  return new Promise((resolve) => waiting.push(resolve));
}

function beginTurn(): void {
  turnEnds = performance.now() + TURN_MS;
  setImmediate(() => {
    turnEnds = undefined;
    if (waiting.length === 0) return;
    beginTurn();
    waiting.shift()!();
  });
}

/** The same items, for work that makes or uses them in turns. */
export async function* inTurns<Item>(items: AsyncIterable<Item> | Iterable<Item>): AsyncGenerator<Item> {
  for await (const item of items) {
    yield item;
    if (!hasTime()) await nextTurn();
  }
}

/** `items.map(work)`, in turns. A single item never waits. */
export async function takingTurns<Item, Result>(
  items: readonly Item[],
  work: (item: Item, position: number) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    if (results.length > 0 && !hasTime()) await nextTurn();
    results.push(work(item, results.length));
  }
  return results;
}
