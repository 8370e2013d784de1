import { smallAcid } from "../../bench/support/molecules.js";
import { describeOnEachDatabase } from "../support/databases.js";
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
  visit,
} from "./browser.js";

/** Invented values, about 1.5 below the true ones, so that the correction is plain to see. */
const SERIES = `name,smiles,pKa
${MARKUP},C1CCN(Cc2ccccc2)CC1,7.6
fluoro,C1CCN(Cc2ccc(F)cc2)CC1,7.4
chloro,C1CCN(Cc2ccc(Cl)cc2)CC1,7.3
hexane,CCCCCC,7
`;

const beforeAndAfter = (text) => text.split(" → ").map(Number);

const BENZOIC = `name,compound,pKa,pKa_2 (UV)
benzoic,OC(=O)c1ccccc1,4.2,
toluic,OC(=O)c1ccc(C)cc1,4.73,
anisic,OC(=O)c1ccc(OC)cc1,n.d.,
broken,OC(=O)c1ccc,4,
`;

const ADD = `mutation ($library: String!, $rows: [MeasurementInput!]!) {
  addMeasurements(library: $library, measurements: $rows) { size } }`;
const AMINES = [
  { name: "ethylamine", structure: "CCN", pKa: 10.65 },
  { name: "propylamine", structure: "CCCN", pKa: 10.57 },
];

function managing(provider) {
  let server;
  beforeAll(async () => (server = await temporaryServer(provider)));
  const stored = async (name) =>
    (await server.ask(`{ library(name: "${name}") { measurements { name pKa fromCharge temperature } } }`))
      .data.library?.measurements;

  test("an import says what it added, skipped and refused, and an edited export updates", async () => {
    const page = await open(`${server.url}/#/libraries`);
    await page.getByLabel("Structure column").fill("compound");
    await page.getByLabel("Value column").fill("pKa");
    await drop(page, "acids.csv", BENZOIC);
    await page.getByRole("list", { name: "Refused" }).getByText("broken (line 5)").waitFor();
    expect(await stored("acids")).toBeUndefined();
    await button(page, "Add the 2 good rows").click();
    const report = card(page, "2 added, 1 skipped, 1 refused");
    await report.getByRole("list", { name: "Skipped" }).getByText("anisic").waitFor();

    const exported = (await downloadBy(page, button(page, "Export CSV"))).bytes.toString();
    await drop(page, "acids.csv", exported.replace("4.73", "4.37"));
    await card(page, "0 added, 1 updated, 1 unchanged").getByText("4.73 → 4.37").waitFor();
    expect((await stored("acids")).map(({ pKa }) => pKa)).toEqual([4.2, 4.37]);

    await page.getByRole("link", { name: "New library" }).click();
    await card(page, "New library").waitFor();
    await drop(page, "acids.csv", exported);
    await page.getByText("The file was not added").waitFor();
    expect((await stored("acids")).map(({ pKa }) => pKa)).toEqual([4.2, 4.37]);
  });

  test("rows can be added, edited, given a step and deleted, with averages and conflicts shown", async () => {
    await server.ask(ADD, { library: "amines", rows: AMINES });
    const page = await open(`${server.url}/#/libraries?library=amines`);
    const [dialog, table] = [page.getByRole("dialog"), page.getByRole("table")];
    async function save(fields) {
      for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(value);
      await button(dialog, "Save").click();
    }
    await button(page, "Add a measurement…").click();
    await save({ Name: "repeat", Structure: "CCN1", "Measured pKa": "10.4" });
    await dialog.getByText("unclosed ring").waitFor();
    await save({ Structure: "CCN" });
    await table.getByText("Averaged with").first().waitFor();

    await button(table, "Edit repeat, 10.40").click();
    await dialog.getByRole("combobox").selectOption("1");
    await save({ "Measured pKa": "6.4", Temperature: "37" });
    await table.getByText("Conflict.", { exact: true }).first().waitFor();
    await table.getByText("Far from the prediction.", { exact: true }).waitFor();
    expect((await stored("amines"))[2]).toEqual({ name: "repeat", pKa: 6.4, fromCharge: 1, temperature: 37 });

    await button(table, "Delete repeat, 6.40").click();
    await button(dialog, "Delete for good").click();
    await page.getByText("2 measurements").waitFor();

    await button(page, "Rename…").click();
    await dialog.getByLabel("New name").fill(MARKUP);
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: MARKUP }).waitFor();
    await table.getByText("propylamine").waitFor();

    await server.ask(`mutation { deleteLibrary(name: "${MARKUP}") { name } }`);
    await drop(page, "late.csv", "smiles,pKa\nCN,10.6\n");
    await page.getByText("The file was not added").waitFor();
    expect(await stored(MARKUP)).toBeUndefined();
  });
}

describeInBrowser("libraries", () => {
  describeOnEachDatabase("managing", managing);

  describe("using", () => {
    let server;
    beforeAll(async () => (server = await temporaryServer()));

    test("a library shows values before and after, and the neighbours behind a correction", async () => {
      const page = await open(`${server.url}/#/libraries`, PHONE);
      await drop(page, "series.csv", "smiles,pKa\nC1CC,7\n");
      await page.getByRole("list", { name: "Refused" }).getByText("unclosed ring").waitFor();
      await drop(page, "series.csv", SERIES);
      const [errorBefore, errorAfter] = beforeAndAfter(await statistic(page, "RMSE"));
      expect(errorAfter).toBeLessThan(errorBefore);
      const [first, , , hexane] = await cellsOf(card(page, /^Measurements/));
      const [, name, measured, before, after] = first;
      expect([name, measured]).toEqual([`${MARKUP}\n\nid 1`, "7.60"]);
      expect(Number(after)).toBeLessThan(Number(before));
      expect(hexane[5]).toContain("Not used.");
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

    test("logD values are listed, edited and scored, and correct an analogue", async () => {
      const page = await open(`${server.url}/#/libraries`);
      const rows = ["", "F", "Cl"].map(
        (halogen, index) => `CPD-${index},${halogen}c1ccc(CN2CCCCC2)cc1,${3 + index / 4}`,
      );
      await drop(page, "greasy.csv", ["name,smiles,logD", ...rows].join("\n"));
      await card(page, "logD before and after").getByText("The error over 3 values").waitFor();
      await button(page, "Edit CPD-0, 3.00").click();
      await page.getByLabel("Measured logD").fill("2.9");
      await button(page, "Save").click();
      await button(page, "Edit CPD-0, 2.90").waitFor();

      await page.getByRole("link", { name: "See the plot" }).click();
      await page.locator(".scatter").getByText("Measured logD", { exact: true }).waitFor();
      await card(page, "Values").getByRole("link", { name: "CPD-0" }).click();
      await page.getByText("Measured logD at pH 7.4: 2.90").waitFor();
      await page.getByLabel("Correct with").selectOption("greasy");
      await page.getByRole("list", { name: "Neighbours for logD" }).getByText("CPD-0").waitFor();
      expect(Math.abs(Number(await statistic(page, "logD")) - 2.9)).toBeLessThan(0.3);
      await server.ask(`mutation { deleteLibrary(name: "greasy") { name } }`);
    });

    test("a large library loads a thousand rows at a time, says so, and keeps them after an edit", async () => {
      const rows = Array.from({ length: 2010 }, (_, n) => ({
        name: `CPD-${n}`,
        structure: smallAcid(n),
        pKa: 3,
      }));
      await server.ask(ADD, { library: "large", rows });
      const page = await open(`${server.url}/#/libraries?library=large`);
      await page.getByText("a sample of the 2,010").waitFor();
      await page.getByLabel("Find by name").fill("CPD-2009");
      for (const loaded of ["1,000", "2,000"]) {
        await page.getByText(`cover the first ${loaded} measurements`).waitFor();
        await page.getByText("No rows.").waitFor();
        await button(page, "Load more").click();
      }
      await button(page, "Edit CPD-2009, 3.00").click();
      await page.getByLabel("Measured pKa").fill("2.5");
      await button(page, "Save").click();
      await button(page, "Edit CPD-2009, 2.50").waitFor();
      await page.getByLabel("Find by name").clear();
      await page.getByText("Page 1 of 81").waitFor();
      expect(await button(page, "Load more").count()).toBe(0);
      await server.ask(`mutation { deleteLibrary(name: "large") { name } }`);
    });

    test("the chosen library lasts across views and files", async () => {
      await server.ask(ADD, { library: "amines", rows: AMINES });
      const page = await open(server.url);
      await page.getByLabel("Correct with").selectOption("amines");
      await visit(page, "Files");
      await drop(page, "one.smi", "CCCCN");
      await page.getByText("corrected with “amines”").waitFor();
      await page.getByRole("link", { name: "Another file" }).click();
      expect(await page.getByLabel("Correct with").inputValue()).toBe("amines");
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
      await page.getByText(/Measured pKa: 4.76.*carboxylic acid/).waitFor();
    });

    test("the user's own file or library is scored by each method, and its rows download", async () => {
      await server.ask(ADD, { library: "amines", rows: AMINES });
      const page = await open(`${server.url}/#/evaluation?own=file`);
      await drop(page, "mine.csv", "name,smiles,pKa\nacetic,CC(=O)O,5\nphenol,Oc1ccccc1,9\ntypo,C1CC,3\n");
      await card(page, "Not scored").getByText("typo").waitFor();
      await page.getByText("Scoring…").first().waitFor({ state: "detached" });
      const methods = await cellsOf(card(page, "Methods"));
      expect(methods.map(([, count]) => count)).toEqual(["2", "2", "2", "2"]);
      expect(methods[3].slice(2, 5)).toEqual(["2.00", "2.00", "0.00"]);
      await page.getByLabel("Always 7").check();
      const { name, bytes } = await downloadBy(page, button(page, "Download CSV"));
      expect([name, bytes.toString()]).toEqual(["mine-null_model.csv", expect.stringContaining("phenol")]);

      await page.getByLabel("Data set").selectOption({ label: "amines" });
      await page.getByText("without the correction").waitFor();
      await card(page, "Values").getByText("propylamine").waitFor();
    });
  });
});
