import { Arg, Ctx, Query, Resolver } from "type-graphql";
import { modelInfo } from "../ml/network/model-info.js";
import { isMoleculeError, type MoleculeError } from "../errors.js";
import type { Prediction } from "../prediction/views/prediction.js";
import { ModelType, MoleculeResultType, MoleculeType } from "../schema/molecule.js";
import { type Context, loader } from "./context.js";
import { withCode } from "./errors.js";

const STRUCTURE = "SMILES or a V2000/V3000 molblock, in any charge form, tautomer or salt.";

const loadMolecule = loader(async (structures: readonly string[], { services, tenantId }) => {
  // Wrapped, because DataLoader would turn a molecule's error into a rejection like any other.
  const results = await services.predictor.predict(tenantId, structures);
  return results.map((result): { molecule?: Prediction; error?: MoleculeError } =>
    result instanceof Error ? { error: result } : { molecule: result },
  );
});
const loadByKey = loader((keys: readonly string[], { services, tenantId }) =>
  services.predictor.lookUp(tenantId, keys),
);

@Resolver()
export class QueryResolver {
  @Query(() => MoleculeType, {
    description: "One molecule. Bad input is a GraphQL error with extensions.code.",
  })
  async molecule(
    @Arg("structure", () => String, { description: STRUCTURE }) structure: string,
    @Ctx() context: Context,
  ): Promise<Prediction | undefined> {
    const { molecule, error } = await loadMolecule(context, structure);
    if (error) throw error;
    return molecule;
  }

  @Query(() => [MoleculeResultType], {
    description: "One result per input, in order. A bad, empty or null input fails alone.",
  })
  molecules(
    @Arg("structures", () => [String], { nullable: "items", description: `Each is ${STRUCTURE}` })
    structures: (string | null)[],
    @Ctx() context: Context,
  ): Promise<MoleculeResultType[]> {
    const results = structures.map(async (structure) => {
      const { molecule, error } = await loadMolecule(context, structure ?? "");
      // GraphQL would throw an Error that is the value of a field.
      return { molecule, error: error && { code: error.code, message: error.message } };
    });
    return Promise.all(results);
  }

  @Query(() => MoleculeType, {
    nullable: true,
    description: "From the cache only. Null when the key is not known to this caller.",
  })
  moleculeByInchiKey(
    @Arg("inchiKey", () => String, { description: "Of the parent, or of the salt or ion as it was sent." })
    inchiKey: string,
    @Ctx() context: Context,
  ): Promise<Prediction | null> {
    return loadByKey(context, inchiKey);
  }

  @Query(() => [MoleculeType], {
    nullable: "items",
    description: "From the cache only, in order, with null for each key that is not known to this caller.",
  })
  moleculesByInchiKey(
    @Arg("inchiKeys", () => [String], {
      nullable: "items",
      description: "Of parents, or of salts or ions as they were sent.",
    })
    inchiKeys: (string | null)[],
    @Ctx() context: Context,
  ): Promise<unknown[]> {
    // An error in a list fails its own item. A fault of the whole lookup must fail the field, or it would
    // read as so many unknown keys.
    const alone = (error: unknown) =>
      isMoleculeError(error) ? withCode(error) : Promise.reject(error as Error);
    return Promise.all(inchiKeys.map((key) => loadByKey(context, key ?? "").catch(alone)));
  }

  @Query(() => ModelType, { description: "The network in use." })
  model(): ModelType {
    return modelInfo;
  }
}
