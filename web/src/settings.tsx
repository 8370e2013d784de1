import { LibraryChoice } from "./libraries/choice.js";
import { amend, type Parameters } from "./route.js";
import { ConditionFields } from "./ui/conditions.js";

/** What molecules and files are predicted with. */
export function Settings({ library, temperature, ionicStrength }: Parameters) {
  return (
    <>
      <ConditionFields value={{ temperature, ionicStrength }} onChange={(change) => amend({ ...change })} />
      <LibraryChoice library={library} />
    </>
  );
}
