import { microstateSmiles } from "../../src/depict/microstate-smiles.js";
import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { standardise } from "../../src/chem/parent/standardise.js";

beforeAll(loadRDKit);
const sitesOf = (smiles: string) => standardise(smiles).parent.sites;

/** The ions that one site of a group leads to. */
function ionsOf(smiles: string, group: string): string[] {
  const { parent } = standardise(smiles);
  return parent.sites
    .filter((site) => site.group === group)
    .map((changed) =>
      microstateSmiles(
        parent,
        parent.sites.map((site) => site.protonated !== (site === changed)),
      ),
    );
}

test.each([
  ["CC(=O)O", "carboxylic acid", "CC(=O)[O-]"],
  ["CP(=O)(O)O", "phosphorus acid", "CP(=O)([O-])O"],
  ["CS(=O)(=O)O", "sulfur oxyacid", "CS(=O)(=O)[O-]"],
  ["CC(=O)NO", "hydroxamic acid", "CC(=O)N[O-]"],
  ["C[n+]1ccccc1C=NO", "oxime", "C[n+]1ccccc1C=NO"],
  ["Oc1ccccc1", "phenol", "[O-]c1ccccc1"],
  ["CCS", "thiol", "CC[S-]"],
  ["CS(N)(=O)=O", "sulfonamide", "CS([NH-])(=O)=O"],
  ["O=C1CCC(=O)N1", "imide", "O=C1CCC(=O)[N-]1"],
  ["c1cc[nH]c1", "ring N-H", "c1cc[n-]c1"],
  ["N#CCC#N", "activated C-H", "N#C[CH-]C#N"],
  ["N#CCc1ccc([N+](=O)[O-])cc1", "activated C-H", "N#C[CH-]c1ccc([N+](=O)[O-])cc1"],
  ["C#N", "activated C-H", "[C-]#N"],
  ["CN(C)C", "tertiary amine", "C[NH+](C)C"],
  ["Nc1ccccc1", "aniline", "[NH3+]c1ccccc1"],
  ["CC(=N)N", "amidine", "CC(=[NH2+])N"],
  ["c1ccncc1", "aromatic N", "c1cc[nH+]cc1"],
  ["C[N+](C)(C)[O-]", "N-oxide", "C[N+](C)(C)O"],
])("%s ionises as %s to %s", (smiles, group, ion) => {
  expect(ionsOf(smiles, group)).toContain(ion);
});

test.each(["C", "COC", "CC(=O)N(C)C", "CO[N+](=O)[O-]", "C[N+](C)(C)C", "CCN=[N+]=[N-]", "O=Nc1ccccc1"])(
  "%s has no site",
  (smiles) => expect(sitesOf(smiles)).toEqual([]),
);

test.each([
  ["OC(=O)CCC(=O)O", 1],
  ["OC(=O)CC(C)C(=O)O", 2],
])("the sites of %s fall into %i symmetry classes", (smiles, classes) => {
  expect(new Set(sitesOf(smiles).map((site) => site.symmetryClass)).size).toBe(classes);
});
