import { temporaryServer } from "../support/server.js";
import {
  button,
  card,
  cellsOf,
  describeInBrowser,
  downloadBy,
  drop,
  MARKUP,
  open,
  pageWidth,
  PHONE,
  statistic,
} from "./browser.js";

/** Invented values, about 1.5 below the true ones, so that the correction is plain to see. */
const SERIES = `name,smiles,pKa
${MARKUP},C1CCN(Cc2ccccc2)CC1,7.6
fluoro,C1CCN(Cc2ccc(F)cc2)CC1,7.4
chloro,C1CCN(Cc2ccc(Cl)cc2)CC1,7.3
hexane,CCCCCC,7
`;

const beforeAndAfter = (text) => text.split(" → ").map(Number);

describeInBrowser("libraries", () => {
  let server;
  beforeAll(async () => (server = await temporaryServer()));

  test("a library shows values before and after, and the neighbours behind a correction", async () => {
    const page = await open(`${server.url}/#/libraries`, PHONE);
    await drop(page, "series.csv", "smiles,pKa\nC1CC,7\n");
    expect(await page.getByRole("alert").innerText()).toContain("unclosed ring");
    await drop(page, "series.csv", SERIES);
    const [errorBefore, errorAfter] = beforeAndAfter(await statistic(page, "RMSE"));
    expect(errorAfter).toBeLessThan(errorBefore);
    const [first, , , hexane] = await cellsOf(card(page, /^Measurements/));
    const [, name, measured, before, after] = first;
    expect([name, measured]).toEqual([MARKUP, "7.60"]);
    expect(Number(after)).toBeLessThan(Number(before));
    expect(hexane.at(-1)).toContain("Not used.");
    expect(await pageWidth(page)).toBe(PHONE.viewport.width);
    expect((await downloadBy(page, button(page, "Export CSV"))).bytes.toString()).toContain("chloro");

    await page.getByRole("link", { name: "Correct a molecule" }).click();
    await page.getByLabel("Structure", { exact: true }).fill("C1CCN(Cc2ccc(C)cc2)CC1");
    await button(page, "Predict").click();
    const corrections = card(page, "Corrections from “series”");
    const [raw, corrected] = beforeAndAfter(await corrections.locator(".statistic").innerText());
    expect(corrected).toBeLessThan(raw - 0.3);
    expect(parseFloat((await cellsOf(card(page, "values")))[0][0])).toBe(corrected);
    expect((await corrections.locator("li strong").allInnerTexts()).sort()).toEqual([
      MARKUP,
      "chloro",
      "fluoro",
    ]);
    expect(await pageWidth(page)).toBe(PHONE.viewport.width);

    await page.goto(`${server.url}/#/libraries?library=series`);
    await button(page, "Delete…").click();
    await button(page, "Delete for good").click();
    await card(page, "New library").waitFor();
    expect((await server.ask("{ libraries { name } }")).data.libraries).toEqual([]);
  });

  test("an evaluation shows the API's scores, and a point opens its molecule", async () => {
    const measurements = [
      { name: MARKUP, structure: "CC(=O)O", pKa: 4.76, fromCharge: 0 },
      { name: "ethylamine", structure: "CCN", pKa: 10.65, fromCharge: 1 },
    ];
    await server.store.datasets.replace(
      { name: "literature", credit: "Textbook values", licence: "none", sources: [] },
      measurements,
    );
    const page = await open(`${server.url}/#/evaluation`);
    await page.getByLabel("Data set").selectOption("literature");
    await page.getByText("Over 2 values").waitFor();
    const { data } = await server.ask(`{ evaluate(input: { dataset: "literature" }) { rmse } }`);
    expect(await statistic(page, "RMSE")).toBe(data.evaluate.rmse.toFixed(2));

    const saved = (await downloadBy(page, button(page, "Save the plot as SVG"))).bytes.toString();
    expect(saved).toContain("&lt;/title&gt;&lt;img id=planted src=x&gt;&amp;amp;");
    await page.locator(".scatter a", { hasText: "planted" }).click();
    await page.getByRole("heading", { name: MARKUP }).waitFor();
    expect(await page.getByLabel("Structure", { exact: true }).inputValue()).toBe("CC(=O)O");
  });
});
