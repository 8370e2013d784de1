/** Kinds follow from the structure, so these hold for any network that has the steps in a sensible order. */
import * as fc from "fast-check";
import { standardise } from "../../src/chem/parent/standardise.js";
import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { SITE_GROUPS } from "../../src/chem/sites/site-groups.js";
import { tautomerGroupsOf } from "../../src/chem/sites/tautomer-groups.js";
import { kindAt } from "../../src/equilibrium/ionisation.js";
import { listMicrostates, transitionsAmong } from "../../src/prediction/views/listings.js";
import { macroPKas, macroSteps } from "../../src/prediction/views/macro-step.js";
import { isoelectricPoint } from "../../src/prediction/views/populations.js";
import { ionisableSmiles } from "../support/structures.js";
import { acid, base, predictionOf } from "./known-energies.js";
import { predicted } from "./predicted.js";

beforeAll(loadRDKit);

/** The kind of the step from each net charge. */
test.each([
  ["benzamidine", "NC(=N)c1ccccc1", { 1: "base" }],
  ["naphazoline", "c1ccc2c(CC3=NCCN3)cccc2c1", { 1: "base" }],
  ["lofexidine", "CC(Oc1c(Cl)cccc1Cl)C1=NCCN1", { 1: "base" }],
  ["guanidine", "NC(=N)N", { 1: "base" }],
  ["2-aminothiazoline", "NC1=NCCS1", { 1: "base" }],
  ["pentamidine", "N=C(N)c1ccc(OCCCCCOc2ccc(C(=N)N)cc2)cc1", { 2: "base", 1: "base" }],
  ["5-phenyltetrazole", "c1ccc(-c2nn[nH]n2)cc1", { 0: "acid" }],
  ["nitisinone", "O=C1CCCC(=O)C1C(=O)c1ccc(C(F)(F)F)cc1[N+](=O)[O-]", { 0: "acid" }],
  ["lawsone", "O=C1C(O)=CC(=O)c2ccccc21", { 0: "acid" }],
  ["tropolone", "O=c1cccccc1O", { 0: "acid" }],
  ["phenindione", "O=C1c2ccccc2C(=O)C1c1ccccc1", { 0: "acid" }],
  ["glycine", "NCC(=O)O", { 1: "acid", 0: "base" }],
  ["arginine", "NC(CCCNC(N)=N)C(=O)O", { 2: "acid", 1: "base", 0: "base" }],
  ["imidazole", "c1c[nH]cn1", { 1: "base", 0: "acid" }],
  ["4-pyridone", "O=c1cc[nH]cc1", { 1: "base", 0: "acid" }],
  ["4-hydroxybenzamidine", "NC(=N)c1ccc(O)cc1", { 1: "acid", 0: "base" }],
  ["pyridine N-oxide", "[O-][n+]1ccccc1", { 1: "base" }],
  ["1-hydroxy-2-pyridone", "On1ccccc1=O", { 0: "acid" }],
  ["pralidoxime", "C[n+]1ccccc1C=NO", { 1: "acid" }],
  ["4-nitroso-N,N-dimethylaniline", "CN(C)c1ccc(N=O)cc1", { 1: "base" }],
  ["betaine", "C[N+](C)(C)CC(=O)[O-]", { 1: "acid" }],
  ["nitrous acid", "ON=O", { 0: "acid" }],
])("the steps of %s have their kinds, and so have their transitions", async (_, smiles, kinds) => {
  const molecule = await predicted(smiles);
  const steps = macroSteps(molecule).filter(({ fromCharge }) => fromCharge in kinds);
  expect(Object.fromEntries(steps.map(({ fromCharge, kind }) => [fromCharge, kind]))).toEqual(kinds);
  for (const step of steps) expect(step.contributions(0)[0].transition.kind).toBe(step.kind);
});

test("losartan's tetrazole is its acid and its imidazole its base, whichever comes first", async () => {
  const losartan = await predicted("CCCCc1nc(Cl)c(CO)n1Cc1ccc(-c2ccccc2-c2nn[nH]n2)cc1");
  const steps = macroPKas(losartan, { min: 2, max: 12 }).map(({ kind, site }) => `${kind}: ${site.group}`);
  expect(steps.sort()).toEqual(["acid: tautomeric ring N", "base: aromatic N"]);
});

test("every transition of an amidine's cation is a base's, from either nitrogen", async () => {
  const microstates = listMicrostates(await predicted("CN=C(N)C"), { minFraction: 1e-6, limit: 9 });
  const fromCation = transitionsAmong(microstates).filter(({ protonated }) => protonated.charge === 1);
  expect(fromCation.map(({ kind }) => kind)).toEqual(["base", "base"]);
});

const ACIDS = {
  "carboxylic acid": "CC(=O)O",
  thioacid: "CC(=S)S",
  "phosphorus acid": "CP(C)(=O)O",
  "sulfur oxyacid": "CS(=O)(=O)O",
  "boronic acid": "CB(O)O",
  "hydroxamic acid": "CC(=O)NO",
  oxime: "CC=NO",
  hydroxylamine: "CN(C)O",
  "other oxyacid": "COO",
  "hydrogen halide": "F",
  phenol: "Oc1ccccc1",
  enol: "O=C1C(O)=CC(=O)c2ccccc21",
  alcohol: "CO",
  thiol: "CS",
  thiophenol: "Sc1ccccc1",
  amide: "CC(N)=O",
  imide: "O=C1CCC(=O)N1",
  sulfonamide: "CS(N)(=O)=O",
  "acyl sulfonamide": "CC(=O)NS(C)(=O)=O",
  "cumulene N-H": "N=[N+]=[N-]",
  "ring N-H": "c1cc[nH]c1",
  "conjugated N-H": "Nc1ccccc1",
  "nitroalkane C-H": "C[N+](=O)[O-]",
  "activated C-H": "N#CCC#N",
  "ketone C-H": "CC(=O)c1ccccc1",
  "tautomeric ring N": "c1nnn[nH]1",
};
const BASES = {
  "primary amine": "CN",
  "secondary amine": "CNC",
  "tertiary amine": "CN(C)C",
  aniline: "Nc1ccccc1",
  "hydrazine or hydroxylamine": "NN",
  amidine: "CC(=N)N",
  guanidine: "NC(=N)N",
  imine: "CC=NC",
  "azo N": "CN=NC",
  "aromatic N": "c1ccncc1",
  "N-oxide": "C[N+](C)(C)[O-]",
  thione: "CN(C)C(C)=S",
  "conjugated carbonyl": "O=c1cc[nH]cc1",
  phosphine: "CP(C)C",
};

test.each(SITE_GROUPS)("%s ionises with its own kind, from every tautomer", (group) => {
  const kind = group in ACIDS ? "acid" : "base";
  const { parent } = standardise({ ...ACIDS, ...BASES }[group]);
  const roles = { sites: parent.sites, tautomerGroups: tautomerGroupsOf(parent) };
  const members = [...parent.sites.keys()].filter((site) => parent.sites[site].group === group);
  const neutral = parent.sites.map(({ protonated }) => Number(protonated));
  const drawn = members.find((site) => parent.sites[site].kind === kind);
  const ion = neutral.with(drawn, 1 - neutral[drawn]);
  const partners = roles.tautomerGroups.find(({ sites }) => sites.includes(drawn)).sites;
  const waysBack = partners.filter((site) => ion[site] === ion[drawn]);
  expect(new Set(waysBack.map((site) => kindAt(roles, ion, site)))).toEqual(new Set([kind]));
});

test("a proton that the best tautomers share never leaves its group", async () => {
  const holds = (smiles) => {
    const { parent } = standardise(smiles);
    for (const { sites, neutralProtons } of tautomerGroupsOf(parent)) {
      const held = sites.reduce((sum, site) => sum + parent.sites[site].referenceOccupancy, 0);
      if (sites.some((site) => parent.sites[site].group === "oxime")) continue;
      expect(held).toBeCloseTo(neutralProtons, 2);
    }
  };
  await fc.assert(fc.property(ionisableSmiles, holds), { seed: 6, numRuns: 150 });
});

test("the kind does not depend on how strongly the network couples two partners", () => {
  const shared = { sharing: "amidine", symmetryClass: 0 };
  const steps = macroSteps(predictionOf([acid(14, shared), base(14, shared)], () => 2.5));
  expect(steps.map(({ kind }) => kind)).toEqual(["base", "acid"]);
});

test("there is no isoelectric point when one of its two steps lies outside pH 0 to 14", () => {
  expect(isoelectricPoint(predictionOf([base(9.5), acid(14.2)]))).toBeNull();
  expect(isoelectricPoint(predictionOf([base(-0.5), acid(9.5)]))).toBeNull();
  expect(isoelectricPoint(predictionOf([base(5), acid(9)]))).toBe(7);
});
