import { Float, Int } from "type-graphql";
import { Property, Type } from "./described.js";

@Type("Storage", "What this caller's tenant stores. Sizes are floats, as they can pass the range of Int.")
export class StorageType {
  @Property(() => Float, "`jobBytes` and `libraryBytes` together.")
  usedBytes!: number;

  @Property(() => Float, "Past this, new jobs and measurements are refused. Null if there is no quota.", true)
  quotaBytes!: number | null;

  @Property(() => Float, "Jobs, with room for the results that are still to come.")
  jobBytes!: number;

  @Property(() => Float, "Libraries of measurements.")
  libraryBytes!: number;

  @Property(() => Int, "Molecules that answer by InChIKey. They do not count against the quota.")
  cachedMolecules!: number;

  @Property(() => Int, "Past about this many, the oldest are forgotten until they are sent again.")
  cacheLimit!: number;
}
