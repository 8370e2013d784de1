import { Float, Int, registerEnumType } from "type-graphql";
import { Fit } from "../correction/measured-sites.js";
import { Property, Type } from "./described.js";
import { LipophilicityCorrectionType } from "./lipophilicity-measurement.js";
import { MoleculeType, SiteType } from "./molecule.js";

registerEnumType(Fit, {
  name: "CorrectionFit",
  description: "Where a site's correction comes from.",
  valuesConfig: {
    MEASURED: { description: "The library holds this very step of this molecule." },
    SIMILAR: { description: "A line through the most similar measured sites, shrunk toward no change." },
    LIBRARY: { description: "No good local fit: the whole library's mean error for acids or bases, shrunk." },
    NONE: { description: "The library has no usable measurement of an acid, or of a base, as this needs." },
  },
});

@Type("Neighbour", "A measured site that a fit used.")
class NeighbourType {
  @Property(() => String, "The measurement's name; empty if it has none.") name!: string;
  @Property(() => String, "Of its parent.") smiles!: string;
  @Property(() => Int, "The site, counting from 0 in `smiles`.") atomIndex!: number;
  @Property(() => Float, "The weighted Jaccard index of the two sites' fragments, from 0 to 1.")
  similarity!: number;
  @Property(() => Float, "How alike the two whole molecules are, from 0 to 1.") likeness!: number;
  @Property(() => Float, "Its weight in the fit, from 0 to 1.") weight!: number;
  @Property(() => Float, "The mean of its measurements, brought to the default conditions.")
  measured!: number;
  @Property(() => Float, "Its uncorrected prediction.") raw!: number;
  @Property(() => [Int], "Each a `LibraryMeasurement.id`.") measurementIds!: number[];
}

@Type("SetAside", "A similar measured site whose value a fit did not trust.")
class SetAsideType {
  @Property(() => String, "The measurement's name; empty if it has none.") name!: string;
  @Property(() => String, "Of its parent.") smiles!: string;
  @Property(() => Float, "Its value.") measured!: number;
  @Property(() => Float, "Its uncorrected prediction.") raw!: number;
  @Property(() => [Int], "Each a `LibraryMeasurement.id`.") measurementIds!: number[];
  @Property(() => String, "Why, as a clause.") reason!: string;
}

@Type("SiteCorrection", "How one macro-pKa was corrected, at 25 °C and zero ionic strength.")
export class SiteCorrectionType {
  @Property(() => SiteType, "The site that gives most of the proton before correction.") site!: SiteType;
  @Property(() => Int, "Net charge before the proton leaves.") fromCharge!: number;
  @Property(() => Int, "One less.") toCharge!: number;
  @Property(() => Float, "The uncorrected macro-pKa.") raw!: number;
  @Property(() => Float, "a·raw + b, which the corrected energies are fitted to give.") corrected!: number;
  @Property(() => Float, "One calibrated standard deviation of `corrected`.") uncertainty!: number;
  @Property(() => Fit, "Which fit gave a and b.") fit!: Fit;
  @Property(() => Float, "The slope.") a!: number;
  @Property(() => Float, "The intercept.") b!: number;
  @Property(() => Float, "Weighted scatter of the measurements about the line. Null for NONE.", true)
  rmsd?: number;
  @Property(() => [NeighbourType], "Most similar first. Empty for LIBRARY and NONE.")
  neighbours!: NeighbourType[];
  @Property(() => [SetAsideType], "At most five.") setAside!: SetAsideType[];
}

@Type("Correction", "A molecule as a library of measurements corrects it.")
export class CorrectionType {
  @Property(
    () => MoleculeType,
    "Every value follows from the corrected energies. Uncertainties are those of the correction.",
  )
  molecule!: MoleculeType;
  @Property(() => [SiteCorrectionType], "One for each uncorrected macro-pKa from -2 to 16, ascending.")
  sites!: SiteCorrectionType[];
  @Property(() => LipophilicityCorrectionType, "What the library's logD and logP values did.")
  lipophilicity!: LipophilicityCorrectionType;
}
