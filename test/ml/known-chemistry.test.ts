/** Compounds that a chemist tries first. Most are in the training labels: this checks that they were learnt and are served. */
import { existsSync, readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { packagePath } from "../../src/package-path.js";
import { startApi } from "../support/api.js";

const TOLERANCE = 1;
const NOTHING_INVENTED = { min: 3, max: 11 };

let api;
beforeAll(async () => (api = await startApi()));

/** `ladder` lists values with `a` for an acid's and `b` for a base's, or is `none`, or is empty where it is not known. */
async function expectChemistry(smiles: string, charge: string, ladder: string) {
  const { macroPKas, dominantForm } = await api.molecule(
    smiles,
    "macroPKas(min: -2, max: 16) { value kind } dominantForm { microstate { charge } }",
  );
  if (charge !== "") expect(dominantForm.microstate.charge).toBe(Number(charge));
  if (ladder === "") return;
  const left = macroPKas.map(({ value, kind }) => ({ value, kind: kind[0].toLowerCase() }));
  const missed = (ladder === "none" ? [] : ladder.split(" ")).filter((known) => {
    const match = left.findIndex(
      ({ value, kind }) => known.endsWith(kind) && Math.abs(value - parseFloat(known)) <= TOLERANCE,
    );
    return match < 0 || !left.splice(match, 1);
  });
  const invented = left.filter(({ value }) => value >= NOTHING_INVENTED.min && value <= NOTHING_INVENTED.max);
  expect({ missed, invented }).toEqual({ missed: [], invented: [] });
}

test.each([
  ["metformin", "CN(C)C(=N)NC(=N)N", "1", "2.8b 11.8b"],
  ["cimetidine", "CN=C(NC#N)NCCSCc1nc[nH]c1C", "0", "6.9b"],
  ["nalidixic acid", "CCn1cc(C(=O)O)c(=O)c2ccc(C)nc21", "-1", "6.1a"],
  ["riboflavin", "Cc1cc2nc3c(=O)[nH]c(=O)nc-3n(CC(O)C(O)C(O)CO)c2cc1C", "0", "9.9a"],
  ["proton sponge", "CN(C)c1cccc2cccc(N(C)C)c12", "1", "12.0b"],
  ["boric acid", "OB(O)O", "0", "9.2a"],
  ["sodium azide", "[Na+].[N-]=[N+]=[N-]", "-1", "4.7a"],
  ["perchloric acid", "OCl(=O)(=O)=O", "-1", "none"],
])("%s", (_, smiles, charge, ladder) => expectChemistry(smiles, charge, ladder));

test.each([
  ["phenolphthalein", "O=C1OC(c2ccc(O)cc2)(c2ccc(O)cc2)c2ccccc12", ["RING_MAY_OPEN"]],
  ["quinazoline", "c1ccc2ncncc2c1", ["MAY_HYDRATE"]],
  ["4-aminoquinazoline", "Nc1ncnc2ccccc12", []],
  ["quinoxaline", "c1ccc2nccnc2c1", []],
  ["pyruvic acid", "CC(=O)C(=O)O", ["MAY_HYDRATE"]],
  ["pyridine-4-carbaldehyde", "O=Cc1ccncc1", ["MAY_HYDRATE"]],
  ["vanillin", "COc1cc(C=O)ccc1O", []],
  ["deoxynojirimycin", "OC[C@H]1NC[C@H](O)[C@@H](O)[C@@H]1O", ["DIASTEREOMER_MAY_DIFFER"]],
  ["proline", "OC(=O)[C@@H]1CCCN1", []],
])("the warnings on the structure of %s", async (_, smiles, expected) => {
  const codes = (await api.molecule(smiles, "warnings { code }")).warnings.map(({ code }) => code);
  expect(codes.filter((code) => code !== "CHARGE_IN_DOUBT")).toEqual(expected);
});

test("the main charge is in doubt at a pKa, and not two units from it", async () => {
  const { macroPKas } = await api.molecule("CC(=O)O", "macroPKas { value }");
  const [at, beyond] = [0, 2].map((offset) => `warnings(pH: ${macroPKas[0].value + offset}) { code }`);
  expect(await api.molecule("CC(=O)O", `at: ${at} beyond: ${beyond}`)).toEqual({
    at: [{ code: "CHARGE_IN_DOUBT" }],
    beyond: [],
  });
});

const file = packagePath("../shared/known-chemistry.tsv");
if (existsSync(file)) {
  const rows = parse(readFileSync(file), {
    columns: true,
    delimiter: "\t",
    quote: false,
    relax_column_count: true,
  });
  for (const { name, smiles, "charge_at_pH_7.4": charge, pKa_from_2_to_12: ladder } of rows)
    if (charge || ladder) test(`known chemistry: ${name}`, () => expectChemistry(smiles, charge, ladder));
} else test.skip("known chemistry, for want of ../shared/known-chemistry.tsv", () => {});
