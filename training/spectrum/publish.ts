import { type SpectrumModel, spectrumTrainingSet, writeSpectrumModel } from "#src/spectrum/model/model.js";
import { SiteClass } from "#src/spectrum/model/sites.js";
import { readAcceptedSeries, virtualExamples } from "./aibl-augmentation.js";
import { loadExamples } from "./examples.js";
import { fit, ridgeOf } from "./fit.js";

/** Fits every class and writes models/spectrum.json. The network's held-out molecules stay out of this model too. */
export async function publish(workFolder: string): Promise<void> {
  const measured = await loadExamples(workFolder, "training");
  const virtual = (await readAcceptedSeries(workFolder)).flatMap((series) =>
    virtualExamples(series, measured),
  );
  const classes = Object.values(SiteClass).map((siteClass) => {
    const examples = [...measured, ...virtual].filter(({ site }) => site.siteClass === siteClass);
    return [siteClass, fit(examples, ridgeOf(siteClass))] as const;
  });
  writeSpectrumModel(Object.fromEntries(classes) as SpectrumModel);
  spectrumTrainingSet.write([...new Set(measured.map(({ parent }) => parent.inchiKey))]);
  console.log(`Fitted to ${measured.length} measured and ${virtual.length} virtual values.`);
}
