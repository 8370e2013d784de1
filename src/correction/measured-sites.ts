/** The method itself: from a library's measured sites to the correction of one predicted step. */
import { type ParentIdentity, skeletonKey } from "../measurements/measurement.js";
import { bondsIn, endsInHeteroatom, type FragmentPool } from "../ml/similarity/fragments.js";
import { likenessOf, type Outline } from "../ml/similarity/likeness.js";
import { unpackIntegers } from "../ml/similarity/packed-integers.js";
import type { SiteKind } from "../prediction/record/record.js";
import type { AssignedValue } from "./assign.js";
import { familyOf, LibraryOffset, type Residual } from "./library-offset.js";
import { type Line, localFit, MAX_NEIGHBOURS } from "./local-fit.js";
import { SETTINGS, type Settings } from "./settings.js";
import { type FragmentWeight, type Match, SiteIndex } from "./site-index.js";

export enum Fit {
  MEASURED = "MEASURED",
  SIMILAR = "SIMILAR",
  LIBRARY = "LIBRARY",
  NONE = "NONE",
}

export interface Neighbour {
  readonly name: string;
  readonly smiles: string;
  /** In `smiles`. */
  readonly atomIndex: number;
  readonly measured: number;
  readonly raw: number;
  readonly measurementIds: readonly number[];
  /** Of the two sites. */
  readonly similarity: number;
  /** Of the two whole molecules. */
  readonly likeness: number;
  readonly weight: number;
}

export interface Estimate extends Line {
  readonly fit: Fit;
  readonly neighbours: readonly Neighbour[];
}

/** An uncorrected macro-pKa, with the surroundings of the site that gives most of its proton. */
export interface Query {
  readonly molecule: ParentIdentity;
  readonly fromCharge: number;
  readonly kind: SiteKind;
  readonly raw: number;
  readonly uncertainty: number;
  readonly pool: FragmentPool;
  readonly outline: Outline;
}

interface MeasuredSite extends Omit<Neighbour, "similarity" | "likeness" | "weight">, Residual {
  readonly outline: Outline;
  readonly inchiKey: string;
  readonly fromCharge: number;
  readonly kind: SiteKind;
}

/** A larger miss is more often a wrong entry than a lesson, so the whole library's correction caps it. */
const LARGEST_GENERAL_MISS = 2;

function fragmentWeight({ decayPerBond, heteroatomFactor }: Settings): FragmentWeight {
  const byBonds = Array.from({ length: 8 }, (_, bonds) => 1000 * decayPerBond ** bonds);
  const [plain, hetero] = [1, heteroatomFactor].map((factor) =>
    byBonds.map((weight) => Math.ceil(weight * factor)),
  );
  return (fragment) => (endsInHeteroatom(fragment) ? hetero : plain)[bondsIn(fragment)];
}

/** From 0 to 1: how much a measured site can say about one whose raw value is `raw`. */
function meritOf(
  { site, similarity, rank: likeness }: Match<MeasuredSite>,
  raw: number,
  settings: Settings,
): number {
  const { siteShare, power, rawWidth } = settings;
  const closeness = Math.exp(-0.5 * ((site.raw - raw) / rawWidth) ** 2);
  return (
    (siteShare * similarity ** power + (1 - siteShare) * likeness ** power * Math.sqrt(similarity)) *
    closeness
  );
}

/** Acids teach only acids, and bases only bases. */
export class MeasuredSites {
  private readonly byKind: Record<SiteKind, { index: SiteIndex<MeasuredSite>; offset: LibraryOffset }>;
  private readonly bySkeleton = new Map<string, MeasuredSite[]>();

  constructor(private readonly settings: Settings = SETTINGS) {
    const empty = () => ({
      index: new SiteIndex<MeasuredSite>(fragmentWeight(settings)),
      offset: new LibraryOffset(settings.libraryRidge),
    });
    this.byKind = { acid: empty(), base: empty() };
  }

  add({ parent: { inchiKey, smiles }, pKa, step, outline, rows }: AssignedValue): void {
    const { raw, kind, fromCharge } = step;
    const pool = unpackIntegers(step.fragments);
    const site: MeasuredSite = {
      name: rows.find((row) => row.name)?.name ?? "",
      smiles,
      inchiKey,
      atomIndex: step.smilesAtom,
      measured: pKa,
      raw,
      fromCharge,
      kind,
      measurementIds: rows.map(({ id }) => id),
      outline: unpackIntegers(outline),
      family: familyOf(pool),
      residual: Math.max(-LARGEST_GENERAL_MISS, Math.min(LARGEST_GENERAL_MISS, pKa - raw)),
    };
    this.byKind[kind].index.add(site, pool);
    this.byKind[kind].offset.add(site);
    const skeleton = skeletonKey(inchiKey);
    this.bySkeleton.set(skeleton, [...(this.bySkeleton.get(skeleton) ?? []), site]);
  }

  /** With `leaveOut`, as if the library held neither the molecule nor its stereoisomers. */
  estimate(
    { molecule, fromCharge, kind, raw, uncertainty, pool, outline }: Query,
    leaveOut = false,
  ): Estimate {
    const { settings } = this;
    const isomers = this.bySkeleton.get(skeletonKey(molecule.inchiKey)) ?? [];
    const leftOut = leaveOut ? isomers : [];
    const own = isomers.find((site) => site.inchiKey === molecule.inchiKey && site.fromCharge === fromCharge);
    if (own && !leaveOut) {
      return {
        fit: Fit.MEASURED,
        a: 1,
        b: own.measured - raw,
        rmsd: 0,
        neighbours: [neighbour(own, 1, 1, 1)],
      };
    }

    const { index, offset } = this.byKind[kind];
    const matches = index.nearest(pool, MAX_NEIGHBOURS, settings.minSimilarity, (site) =>
      leftOut.includes(site) ? -Infinity : likenessOf(site.outline, outline),
    );
    const merits = matches.map((match) => meritOf(match, raw, settings));
    const best = Math.max(...merits);
    // Beside a much closer analogue, a distant one adds more noise than knowledge.
    const neighbours = matches.map(({ site, similarity, rank }, position) =>
      neighbour(site, similarity, rank, merits[position] * (merits[position] / best) ** settings.dominance),
    );
    // The less sure the model is of its own value, the sooner it yields.
    const local = localFit(neighbours, { ...settings, offsetRidge: settings.offsetRidge / uncertainty });
    if (local) {
      const { count, ...line } = local;
      return { fit: Fit.SIMILAR, ...line, neighbours: neighbours.slice(0, count) };
    }
    const general = offset.line(leftOut.filter((site) => site.kind === kind));
    return { fit: general ? Fit.LIBRARY : Fit.NONE, a: 1, b: 0, ...general, neighbours: [] };
  }
}

function neighbour(site: MeasuredSite, similarity: number, likeness: number, weight: number): Neighbour {
  const { name, smiles, atomIndex, measured, raw, measurementIds } = site;
  return { name, smiles, atomIndex, measured, raw, measurementIds, similarity, likeness, weight };
}
