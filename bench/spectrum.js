// CPU time of the distance-spectrum model, alone and through the API. Usage: node bench/spectrum.js
import { loadRDKit } from "../dist/chem/rdkit/rdkit.js";
import { standardise } from "../dist/chem/parent/standardise.js";
import { spectrumModel } from "../dist/spectrum/model/model.js";
import { predictSite } from "../dist/spectrum/model/predict.js";
import { spectrumSites } from "../dist/spectrum/model/sites.js";
import { drugLike } from "./support/molecules.js";
import { Sandbox } from "./support/sandbox.js";
import { cpuSeconds } from "./support/usage.js";

const BATCH = 100;
const BATCHES = 6;

/** @param {string} name @param {number} milliseconds */
const print = (name, milliseconds) => console.log(`| ${name} | ${milliseconds.toFixed(2)} |`);

/** @param {string} name @param {string[]} structures @param {number} rounds */
function timeModel(name, structures, rounds) {
  const parents = structures.map((smiles) => standardise(smiles).parent);
  const model = spectrumModel();
  const start = process.cpuUsage();
  for (let round = 0; round < rounds; round++) {
    for (const parent of parents)
      spectrumSites(parent).map((site) => predictSite(site, model[site.siteClass]));
  }
  const { user, system } = process.cpuUsage(start);
  print(name, (user + system) / 1000 / rounds / parents.length);
}

await loadRDKit();
console.log("| work | CPU ms per molecule |\n|---|---|");
timeModel("model, every site of a drug-like molecule", drugLike(500), 10);
timeModel("model, every site of a 289-atom peptide", [`${"NC(CCCCN)C(=O)".repeat(32)}O`], 50);

await Sandbox.use("sqlite", async (sandbox) => {
  const { client, pid } = await sandbox.serve();
  const queries = [
    ["warm-up", "inchiKey carbonAcids { pKa }"],
    ["API, new molecules, `macroPKas`", "macroPKas { value }"],
    [
      "the same with `distanceSpectrum` and `carbonAcids`",
      "macroPKas { value } distanceSpectrum { pKa inDomain } carbonAcids { pKa inDomain }",
    ],
    [
      "the same with `distanceSpectrum` and its `contributions`",
      "macroPKas { value } distanceSpectrum { pKa contributions { atomIndex value } }",
    ],
  ];
  const fresh = drugLike(queries.length * BATCHES * BATCH, 2);
  for (const [name, fields] of queries) {
    const start = cpuSeconds(pid);
    for (let batch = 0; batch < BATCHES; batch++) {
      const query = `query ($structures: [String!]!) { molecules(structures: $structures) { molecule { ${fields} } } }`;
      await client.query(query, { structures: fresh.splice(0, BATCH) });
    }
    if (name !== "warm-up") print(name, (1000 * (cpuSeconds(pid) - start)) / BATCHES / BATCH);
  }
});
