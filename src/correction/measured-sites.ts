/** The method itself: from a library's measured sites to the correction of one predicted step. */
import { type ParentIdentity, skeletonKey } from "../measurements/measurement.js";
import { bondsIn, endsInHeteroatom, type FragmentPool } from "../ml/similarity/fragments.js";
import { likenessOf, type Outline } from "../ml/similarity/likeness.js";
import { unpackIntegers } from "../ml/similarity/packed-integers.js";
import type { SiteKind } from "../prediction/record/record.js";
import type { AssignedValue, SetAsideValue } from "./assign.js";
import { familyOf, LibraryOffset, type Residual } from "./library-offset.js";
import { type Line, localFit, MAX_NEIGHBOURS } from "./local-fit.js";
import { FARTHEST_ASSIGNED } from "./place.js";
import { SETTINGS, type FitSettings } from "./settings.js";
import { type FragmentWeight, type Match, SiteIndex } from "./site-index.js";
import { type Evidence, evidenceOf, fittedUncertainty, measuredUncertainty } from "./uncertainty.js";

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

/** A similar site that the fit would have used, had its value been sound. */
export interface SetAside extends Omit<Neighbour, "similarity" | "likeness" | "weight"> {
  readonly reason: string;
}

export interface StepEstimate extends Line {
  readonly fit: Fit;
  readonly uncertainty: number;
  readonly neighbours: readonly Neighbour[];
  readonly setAside: readonly SetAside[];
  /** For SIMILAR: what its uncertainty follows from. */
  readonly evidence?: Evidence;
  /** Similar sites that no line fits. */
  readonly disagreeing?: readonly Neighbour[];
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
  readonly uncertainty: number;
}

/** A value that is far from its prediction is believed when another analogue misses by as much, within this. */
const CORROBORATION = 2;
const MAX_SET_ASIDE = 5;

/** A larger miss is more often a wrong entry than a lesson, so the whole library's correction caps it. */
const LARGEST_GENERAL_MISS = 2;

function fragmentWeight({ decayPerBond, heteroatomFactor }: FitSettings): FragmentWeight {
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
  settings: FitSettings,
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
  private readonly byKind: Record<
    SiteKind,
    { index: SiteIndex<MeasuredSite>; unused: SiteIndex<SetAside>; offset: LibraryOffset }
  >;
  private readonly bySkeleton = new Map<string, MeasuredSite[]>();

  constructor(private readonly settings: FitSettings = SETTINGS) {
    const empty = () => ({
      index: new SiteIndex<MeasuredSite>(fragmentWeight(settings)),
      unused: new SiteIndex<SetAside>(fragmentWeight(settings)),
      offset: new LibraryOffset(settings.libraryRidge),
    });
    this.byKind = { acid: empty(), base: empty() };
  }

  add(value: AssignedValue): void {
    const { parent, pKa, step, outline } = value;
    const { raw, kind, fromCharge } = step;
    const pool = unpackIntegers(step.fragments);
    const site: MeasuredSite = {
      ...describe(value),
      inchiKey: parent.inchiKey,
      fromCharge,
      kind,
      uncertainty: measuredUncertainty(value),
      outline: unpackIntegers(outline),
      family: familyOf(pool),
      residual: Math.max(-LARGEST_GENERAL_MISS, Math.min(LARGEST_GENERAL_MISS, pKa - raw)),
    };
    this.byKind[kind].index.add(site, pool);
    this.byKind[kind].offset.add(site);
    this.bySkeleton.getOrInsert(skeletonKey(parent.inchiKey), []).push(site);
  }

  /** It corrects nothing, but an analogue's explanation names it. */
  addSetAside(value: SetAsideValue): void {
    const { kind, fragments } = value.step;
    this.byKind[kind].unused.add({ ...describe(value), reason: value.reason }, unpackIntegers(fragments));
  }

  /** With `leaveOut`, as if the library held neither the molecule nor its stereoisomers. */
  estimate(
    { molecule, fromCharge, kind, raw, uncertainty, pool, outline }: Query,
    leaveOut = false,
  ): StepEstimate {
    const { settings } = this;
    const isomers = this.bySkeleton.get(skeletonKey(molecule.inchiKey)) ?? [];
    const leftOut = leaveOut ? isomers : [];
    const own = isomers.find((site) => site.smiles === molecule.smiles && site.fromCharge === fromCharge);
    if (own && !leaveOut) {
      return {
        fit: Fit.MEASURED,
        a: 1,
        b: own.measured - raw,
        rmsd: 0,
        uncertainty: own.uncertainty,
        setAside: [],
        neighbours: [neighbour(own, 1, 1, 1)],
      };
    }

    const { index, unused, offset } = this.byKind[kind];
    const similar = index.nearest(pool, MAX_NEIGHBOURS, settings.minSimilarity, (site) =>
      leftOut.includes(site) ? -Infinity : likenessOf(site.outline, outline),
    );
    const doubted = similar.filter(({ site }) => isLoneAndFar(site, similar));
    const matches = similar.filter((match) => !doubted.includes(match));
    const setAside = [
      ...unused.nearest(pool, MAX_SET_ASIDE, settings.minSimilarity, () => 0).map(({ site }) => site),
      ...doubted.map(({ site }) => ({ ...site, reason: whyDoubted(site) })),
    ].slice(0, MAX_SET_ASIDE);
    const merits = matches.map((match) => meritOf(match, raw, settings));
    const best = Math.max(...merits);
    // Beside a much closer analogue, a distant one adds more noise than knowledge.
    const neighbours = matches.map(({ site, similarity, rank }, position) =>
      neighbour(site, similarity, rank, merits[position] * (merits[position] / best) ** settings.dominance),
    );
    // The less sure the model is of its own value, the sooner it yields.
    const offsetRidge = settings.offsetRidge / uncertainty;
    const local = localFit(neighbours, { ...settings, offsetRidge });
    if (local) {
      const { count, ...line } = local;
      const used = neighbours.slice(0, count);
      const evidence = evidenceOf({ raw, uncertainty }, line, used, offsetRidge);
      const fitted = { ...line, evidence, uncertainty: fittedUncertainty(evidence) };
      return { fit: Fit.SIMILAR, ...fitted, neighbours: used, setAside };
    }
    const general = offset.line(leftOut.filter((site) => site.kind === kind));
    const fit = general ? Fit.LIBRARY : Fit.NONE;
    return { fit, a: 1, b: 0, ...general, uncertainty, neighbours: [], setAside, disagreeing: neighbours };
  }
}

function describe({ parent: { smiles }, pKa, step, rows }: SetAsideValue | AssignedValue) {
  const name = rows.find((row) => row.name)?.name ?? "";
  const measurementIds = rows.map(({ id }) => id);
  return { name, smiles, atomIndex: step.smilesAtom, measured: pKa, raw: step.raw, measurementIds };
}

const missOf = ({ measured, raw }: MeasuredSite): number => measured - raw;

function isLoneAndFar(site: MeasuredSite, similar: readonly Match<MeasuredSite>[]): boolean {
  const agrees = ({ site: other }: Match<MeasuredSite>) =>
    other.smiles !== site.smiles && Math.abs(missOf(other) - missOf(site)) <= CORROBORATION;
  return Math.abs(missOf(site)) > FARTHEST_ASSIGNED && !similar.some(agrees);
}

const whyDoubted = (site: MeasuredSite): string =>
  `it lies ${Math.abs(missOf(site)).toFixed(1)} units from its prediction, and no analogue does`;

function neighbour(site: MeasuredSite, similarity: number, likeness: number, weight: number): Neighbour {
  const { name, smiles, atomIndex, measured, raw, measurementIds } = site;
  return { name, smiles, atomIndex, measured, raw, measurementIds, similarity, likeness, weight };
}
