/** Virtual members of a series, chosen for the atom types that they add. */
import type { Parent } from "#src/chem/parent/parent.js";
import { standardise } from "#src/chem/parent/standardise.js";
import { type SpectrumSite, spectrumSites } from "#src/spectrum/model/sites.js";
import { spectrumOf } from "#src/spectrum/model/spectrum.js";
import { type Series, seriesOf } from "./aibl-series.js";

/** Small, common in drugs, and without an acid or base that would take over the step from 0 to -1. */
const SUBSTITUENTS = `
  F Cl Br I C(F)F CF C(Cl)Cl CCl CBr C(Cl)(Cl)Cl C(F)(F)F C(F)(F)Cl C(F)(F)C(F)(F)F C(C)F C(C)Cl C(C)Br
  OC OC(F)F OC(F)(F)F OC(C)C OC(C)(C)C OC(C)=O C(OC)OC COC CO C(C)(C)O OS(C)(=O)=O
  SC SCC SC(F)(F)F SC#N S(C)=O S(C)(=O)=O S(=O)(=O)N(C)C S(=O)(=O)F P(C)(C)=O P(=O)(OC)OC [Si](C)(C)C
  C#N C#C C#CC C=C C=C(Cl)Cl C=O C(=O)OC C(=O)N(C)C C(=O)SC C(C)=NOC N=[N+]=[N-] [N+](=O)[O-]
  NC(C)=O NC=O NC(=O)OC NC(=O)NC N(C)S(C)(=O)=O N1CCCC1=O N1CCOC1=O N1C(=O)CCC1=O
  C1CC1 C1CC1(F)F C1COC1 C1CCCO1 C1OCCO1 C1SCCS1 C1CO1
  c1ccco1 c1cccs1 c1cccn1C n1cccc1 n1cccn1 n1cncn1 n1ccnn1 n1cnnn1 c1nccs1 c1ncco1 c1ccno1 c1nnco1 c1nc(C)no1
  c1ncccn1 c1cncnc1 c1cnccn1 c1cccc(F)n1 c1cccc(Cl)n1 c1ccc(F)cc1 c1ccc(I)cc1 c1ccc(SC)cc1`
  .trim()
  .split(/\s+/);

export interface Analogue {
  readonly parent: Parent;
  readonly site: SpectrumSite;
}

export const typesOf = (site: SpectrumSite): string[] => spectrumOf(site).map(({ type }) => type);

/** Undefined unless the molecule's most acidic C-H is its only one of the series. */
export function asMember(parent: Parent, series: string): Analogue | undefined {
  const acids = spectrumSites(parent).filter(({ kind }) => kind === "acid");
  const [site, ...others] = acids.filter((acid) => seriesOf(acid)?.name === series);
  const hasRival = others.length > 0 || acids.some(({ typicalPKa }) => site && typicalPKa < site.typicalPKa);
  return site && !hasRival ? { parent, site } : undefined;
}

/** From the smallest up, keeps those with a type that neither the measured compounds nor the earlier ones have. */
export function chooseAnalogues(
  series: Series,
  measuredTypes: ReadonlySet<string>,
  isExcluded: (parent: Parent) => boolean,
): Analogue[] {
  const known = new Set(measuredTypes);
  return series.templates
    .flatMap((template) =>
      SUBSTITUENTS.map((substituent) => standardise(template.replace("*", substituent)).parent),
    )
    .flatMap((parent) => (isExcluded(parent) ? [] : (asMember(parent, series.name) ?? [])))
    .sort((a, b) => a.parent.graph.atoms.length - b.parent.graph.atoms.length)
    .filter(({ site }) => {
      const added = typesOf(site).filter((type) => !known.has(type));
      for (const type of added) known.add(type);
      return added.length > 0;
    });
}
