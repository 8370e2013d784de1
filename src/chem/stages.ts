/**
 * Work on one molecule that pauses between its stages. All of its code is more than a processor's caches hold, so a
 * batch takes a third less time if each stage is run for every molecule before the next. Such work pauses equally
 * often whatever the molecule, or the batch would fall out of step.
 */
export type Stages<Result> = Generator<undefined, Result, undefined>;

export function allStages<Result>(stages: Stages<Result>): Result {
  for (;;) {
    const step = stages.next();
    if (step.done) return step.value;
  }
}
