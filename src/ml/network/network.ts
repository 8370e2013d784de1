import { mean } from "d3-array";
import type { Parent } from "../../chem/parent/parent.js";
import type { Transfer } from "../../equilibrium/transfer.js";
import { packagePath } from "../../package-path.js";
import { rounded } from "../../rounded.js";
import { type Encoded, INPUTS, INPUT_NAMES, encode, joinBatch } from "./encode.js";
import { type InferenceSession, openSession, Tensor } from "../onnx.js";

/**
 * With n[i] = 1 where site i holds its proton, a microstate's free energy in log10 units is
 * Σ n[i]·(pH − pKa[i]) + Σ_{i<j} coupling[i][j]·n[i]·n[j].
 */
export interface SiteEnergies {
  readonly pKa: number[];
  readonly coupling: number[][];
  /** For each ensemble member and site: its micro-pKa in the reference form, less the members' mean. */
  readonly deviations: number[][];
  /** The network's own estimate of its error at each site, before calibration. */
  readonly expectedError: number[];
}

/** All that one pass of the network says about a molecule. */
export interface MoleculeEnergies extends SiteEnergies {
  readonly transfer: Transfer;
  /** The network's own estimate of its error in logP, before calibration. */
  readonly expectedLogPError: number;
}

/** Molecules per run. Activations of larger batches fall out of the processor's cache. */
const BATCH_SIZE = 16;

/** Far below the model's error, and far above the noise of float32 sums. */
const thousandths = (value: number): number => rounded(value, 3);
const meanOf = (values: readonly number[]): number => mean(values)!;

export class Network {
  private constructor(private readonly session: InferenceSession) {}

  static async load(path: string = packagePath("models/network.onnx")): Promise<Network> {
    return new Network(await openSession(path));
  }

  async predict(parents: readonly Parent[]): Promise<MoleculeEnergies[]> {
    const results: MoleculeEnergies[] = [];
    for (let start = 0; start < parents.length; start += BATCH_SIZE) {
      results.push(...(await this.predictBatch(parents.slice(start, start + BATCH_SIZE))));
    }
    return results;
  }

  private async predictBatch(parents: readonly Parent[]): Promise<MoleculeEnergies[]> {
    const outputs = await this.session.run(toFeeds(joinBatch(parents.map(encode))));
    const { pKa, coupling, expectedError, logP, logPError, ionCost, ionCoupling } = outputs;
    const [pKas, couplings, errors] = [pKa, coupling, expectedError].map(rowReader);
    const [logPs, logPErrors, ionCosts, ionCouplings] = [logP, logPError, ionCost, ionCoupling].map(
      meanReader,
    );
    return parents.map((parent) => {
      const sites = parent.sites.length;
      const pairs = (sites * (sites - 1)) / 2;
      return {
        ...toSiteEnergies(parent, pKas(sites), couplings(pairs), errors(sites)),
        transfer: toTransfer(parent, logPs(1)[0], ionCosts(sites), ionCouplings(pairs)),
        expectedLogPError: thousandths(logPErrors(1)[0]),
      };
    });
  }
}

function toFeeds({ rows, inputs }: Encoded): Record<string, Tensor> {
  const feeds = INPUT_NAMES.map((name) => {
    const { per, width, type } = INPUTS[name];
    return [name, new Tensor(type, inputs[name], [rows[per], width])];
  });
  return Object.fromEntries(feeds) as Record<string, Tensor>;
}

/** Returns a function that takes the next rows of an output. A row has one value per ensemble member. */
function rowReader(output: Tensor): (count: number) => number[][] {
  const data = output.data as Float32Array;
  const members = output.dims[1];
  let position = 0;
  return (count) =>
    Array.from({ length: count }, () => Array.from(data.subarray(position, (position += members))));
}

function meanReader(output: Tensor): (count: number) => number[] {
  const read = rowReader(output);
  return (count) => read(count).map(meanOf);
}

/**
 * With x[i] as site i's protons beyond its reference occupancy, the network gives a microstate's logP as
 * logP − Σ ionCost[i]·x[i]² − Σ_{i<j} ionCoupling[i][j]·x[i]·x[j]. Transfer expands it about the bare molecule.
 */
function toTransfer({ sites }: Parent, logP: number, ionCosts: number[], pairs: number[]): Transfer {
  const occupancy = sites.map((site) => site.referenceOccupancy);
  const pKa = ionCosts.map((cost, site) => cost * (2 * occupancy[site] - 1));
  const coupling = sites.map(() => new Array<number>(sites.length).fill(0));
  let offset = ionCosts.reduce((sum, cost, site) => sum - cost * occupancy[site] ** 2, logP);
  let pair = 0;
  for (let later = 1; later < sites.length; later++) {
    for (let earlier = 0; earlier < later; earlier++) {
      const strength = (coupling[later][earlier] = coupling[earlier][later] = thousandths(pairs[pair++]));
      pKa[later] += strength * occupancy[earlier];
      pKa[earlier] += strength * occupancy[later];
      offset -= strength * occupancy[later] * occupancy[earlier];
    }
  }
  return { offset: thousandths(offset), sites: { pKa: pKa.map(thousandths), coupling } };
}

/** The network expands the energy about the reference occupancies; SiteEnergies about the bare molecule. */
function toSiteEnergies(
  { sites }: Parent,
  pKas: number[][],
  pairs: number[][],
  errors: number[][],
): SiteEnergies {
  const pKa = pKas.map(meanOf);
  const coupling = sites.map(() => new Array<number>(sites.length).fill(0));
  const inReferenceForm = pKas.map((members) => [...members]);
  let pair = 0;
  for (let later = 1; later < sites.length; later++) {
    for (let earlier = 0; earlier < later; earlier++) {
      const members = pairs[pair++];
      const strength = (coupling[later][earlier] = coupling[earlier][later] = thousandths(meanOf(members)));
      for (const [site, other] of [
        [later, earlier],
        [earlier, later],
      ]) {
        const { protonated, referenceOccupancy } = sites[other];
        pKa[site] += strength * referenceOccupancy;
        const excess = Number(protonated) - referenceOccupancy;
        if (excess !== 0)
          members.forEach((value, member) => (inReferenceForm[site][member] -= value * excess));
      }
    }
  }
  const means = inReferenceForm.map(meanOf);
  return {
    pKa: pKa.map(thousandths),
    coupling,
    deviations: (pKas[0] ?? []).map((_, member) =>
      inReferenceForm.map((values, site) => thousandths(values[member] - means[site])),
    ),
    expectedError: errors.map((members) => thousandths(meanOf(members))),
  };
}
