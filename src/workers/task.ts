import { InputError } from "../chem/input-error.js";
import type { Stages } from "../chem/stages.js";

/** Runs in a worker. Inputs and outputs are copied by structured clone; an error stands for one input alone. */
export type Task<Input, Output> = (inputs: Input[]) => Promise<(Output | Error)[]>;

/** Each feature declares its own tasks here, so that the pool knows their types and imports no feature. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface TaskGroups {}

type TaskGroup = TaskGroups[keyof TaskGroups];
export type TaskName = { [Feature in keyof TaskGroups]: keyof TaskGroups[Feature] }[keyof TaskGroups];
type TaskOf<Name> = Name extends TaskName ? Extract<TaskGroup, Record<Name, unknown>>[Name] : never;
export type TaskInput<Name extends TaskName> =
  TaskOf<Name> extends Task<infer Input, unknown> ? Input : never;
export type TaskOutput<Name extends TaskName> =
  TaskOf<Name> extends Task<never, infer Output> ? Output : never;

/** What crosses the process boundary for each input. */
export type Outcome<Output> =
  | { readonly value: Output }
  | { readonly refusal: Pick<InputError, "code" | "message"> }
  | { readonly fault: Error };

/** Makes a task of a function of one input. */
export function eachInput<Input, Output>(work: (input: Input) => Output): Task<Input, Output> {
  return (inputs) => Promise.resolve(inputs.map((input) => attempt(() => work(input))));
}

/** The result of each, or its error. They take turns, one stage at a time. */
export function inStep<Output>(batch: readonly Stages<Output>[]): (Output | Error)[] {
  const results = new Array<Output | Error>(batch.length);
  for (let running = [...batch.keys()]; running.length > 0;) {
    running = running.filter((position) => {
      const step = attempt(() => batch[position].next());
      if (step instanceof Error) results[position] = step;
      else if (step.done) results[position] = step.value;
      else return true;
      return false;
    });
  }
  return results;
}

export function attempt<Output>(work: () => Output): Output | Error {
  try {
    return work();
  } catch (thrown) {
    // RDKit's memory cannot be trusted after a trap or an exhausted stack, so the pool must start afresh.
    if (!(thrown instanceof Error) || thrown.name === "RuntimeError" || /call stack/.test(thrown.message)) {
      process.exit(1);
    }
    return thrown;
  }
}

export function outcomeOf<Output>(result: Output | Error): Outcome<Output> {
  if (result instanceof InputError) return { refusal: { code: result.code, message: result.message } };
  return result instanceof Error ? { fault: result } : { value: result };
}
