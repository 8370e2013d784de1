import { Float, Int, registerEnumType } from "type-graphql";
import { SiteClass } from "../spectrum/model/sites.js";
import type { SiteKind } from "../prediction/record/record.js";
import type { AtomContribution } from "../spectrum/view.js";
import { Property, Type } from "./described.js";
import { SiteKindType } from "./molecule.js";

registerEnumType(SiteClass, {
  name: "SiteClass",
  description: "The sites that share one distance-spectrum model.",
  valuesConfig: {
    OXYACID: { description: "O-H: carboxylic and other oxyacids, phenols, alcohols and oximes." },
    AMINE_ACID: { description: "N-H as an acid: amides, imides, sulfonamides and azoles." },
    CARBON_ACID: { description: "C-H, and the enols of 1,3-dicarbonyl compounds." },
    SULFUR_ACID: { description: "S-H: thiols and thioacids." },
    ALKYLAMINE: { description: "Aliphatic amines, hydrazines and hydroxylamines as bases." },
    AROMATIC_AMINE: { description: "Anilines and aromatic ring nitrogens as bases." },
    IMINE: { description: "Imines, amidines and guanidines as bases." },
  },
});

@Type("AtomContribution", "What one atom adds to a site's pKa.")
export class AtomContributionType {
  @Property(() => Int, "Counted like `SpectrumSite.atomIndex`.")
  atomIndex!: number;

  @Property(() => String, "Its atom type, such as `C(=O)(O)`. The site's own type begins with `*`.")
  type!: string;

  @Property(() => Int, "Bonds to the site.")
  distance!: number;

  @Property(() => Float, "The type's coefficient over the squared distance; for the site, the coefficient.")
  value!: number;
}

@Type(
  "SpectrumSite",
  "A site's pKa by the distance-spectrum model: less accurate than the network, but a plain sum over atoms.",
)
export class SpectrumSiteType {
  @Property(() => Int, "Counts from 0 in the structure as sent. After a lookup by key, in `Molecule.smiles`.")
  atomIndex!: number;

  @Property(() => SiteClass, "Which model gave the value.")
  siteClass!: SiteClass;

  @Property(() => SiteKindType, "Whether the site gives or takes the proton.")
  kind!: SiteKind;

  @Property(() => String, 'The functional group. For a C-H, what activates it, such as "ester + ketone".')
  group!: string;

  @Property(
    () => Float,
    "`baseline` plus all `contributions`. The value if no other site of its kind has ionised first.",
  )
  pKa!: number;

  @Property(() => Boolean, "False if no training value supports the site's group or some atom's type.")
  inDomain!: boolean;

  @Property(() => [String], "The types without a coefficient. Empty when in domain.")
  missingTypes!: readonly string[];

  @Property(() => Float, "A round pKa for the group, plus the intercept of the class.")
  baseline!: number;

  @Property(() => [AtomContributionType], "One for each heavy atom of the parent, by atom index.")
  contributions!: AtomContribution[];
}
