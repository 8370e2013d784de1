import type { SiteGroup } from "./site-groups.js";

/** Enthalpy = slope·pKa + offset, in pKa units at 25 °C, of which one is 5.7 kJ/mol. */
type Line = readonly [slope: number, offset: number];

/** Perrin's rule for bases, -dpKa/dT = (pKa - 0.9)/T. It holds for imidazoles and amidines. */
const ANY_BASE: Line = [1, -0.9];
/** Acids of nitrogen, such as azoles, imides and sulfonamides. */
const ANY_ACID: Line = [0.8, -1.7];
/** Ordering water round a small anion costs entropy, and there is little enthalpy. */
const FLAT: Line = [0, 0];
const PHENOL: Line = [0.37, 0];
/** Water's own 55.8 kJ/mol at its pKa of 15.7, so that these follow the shift of pKw. */
const ALCOHOL: Line = [1, -6];

/**
 * The amines, pyridines and carboxylic acids follow the enthalpies in minteq.v4.dat (US Geological Survey,
 * PHREEQC). The other lines go through model-recalled values of the simplest members.
 */
const LINES: Record<"acid" | "base", Partial<Record<SiteGroup, Line>>> = {
  base: {
    "primary amine": [0.75, 2.1],
    "secondary amine": [1, -1.6],
    "tertiary amine": [1, -2.4],
    aniline: [1, 0.4],
    "aromatic N": [1, -1.4],
  },
  acid: {
    "carboxylic acid": FLAT,
    thioacid: FLAT,
    "phosphorus acid": [0, 0.5],
    "sulfur oxyacid": [0, -2],
    "hydrogen halide": [0, -2.3],
    "boronic acid": [0, 2.4],
    "other oxyacid": PHENOL,
    "hydroxamic acid": PHENOL,
    oxime: PHENOL,
    phenol: PHENOL,
    enol: PHENOL,
    "conjugated carbonyl": PHENOL,
    "N-oxide": PHENOL,
    "activated C-H": PHENOL,
    "nitroalkane C-H": PHENOL,
    thiol: [0.5, 0],
    thiophenol: [0.5, 0],
    alcohol: ALCOHOL,
    hydroxylamine: ALCOHOL,
    "ketone C-H": ALCOHOL,
  },
};

/** Of the loss of a proton from a group with this pKa, in pKa units at 25 °C. */
export function siteEnthalpy(group: SiteGroup, kind: "acid" | "base", pKa: number): number {
  const [slope, offset] = LINES[kind][group] ?? (kind === "acid" ? ANY_ACID : ANY_BASE);
  return slope * pKa + offset;
}
