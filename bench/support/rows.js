/**
 * @typedef {[work: string, measured: string, target?: string]} Line
 * @typedef {object} Run
 * @property {string[]} molecules distinct and drug-like; there are MOLECULES_NEEDED of them
 * @property {string | undefined} peers the folder of the environment that bench/environment.yml describes
 * @property {Record<number, number>} [dimorphiteRates] molecules per CPU-second by the size of the file, once timed
 * @typedef {(run: Run) => Promise<Line[]>} Row
 */

export const MOLECULES_NEEDED = 24_000;
export const SMALL_FILE = 2000;
export const LARGE_FILE = 20_000;

/** What the usual caller asks of a molecule. */
export const USUAL_FIELDS = `inchiKey smiles macroPKas { value uncertainty fromCharge }
  populations { fraction microstate { smiles charge } }`;

/**
 * The predictions of those structures that have one. Fails if that is not nearly all: refusals are quick.
 * @param {import("./client.js").Client} client @param {string[]} all
 */
export async function predict(client, all, fields = USUAL_FIELDS) {
  const query = `query ($all: [String!]!) { molecules(structures: $all) { molecule { ${fields} } } }`;
  const { molecules } = await client.query(query, { all });
  const predicted = molecules.flatMap(
    (/** @type {{ molecule: object | null }} */ { molecule }) => molecule ?? [],
  );
  checkFailures(all.length - predicted.length, all.length);
  return predicted;
}

/** @param {number} failed @param {number} count */
export function checkFailures(failed, count) {
  if (failed > 1 + count / 20) throw new Error(`${failed} of ${count} molecules failed.`);
}

/** Three significant digits. @param {number} value */
export function figure(value) {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}
