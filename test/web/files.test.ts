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
  visit,
} from "./browser.js";

const COMPOUNDS = `Name;SMILES;Batch
phenol;Oc1ccccc1;b1
${JSON.stringify(MARKUP)};c1ccncc1;b2
broken;C1CC;b3
acetic acid;CC(=O)O;b4
`;

const SUBMIT = `mutation ($name: String) { submitJob(structures: ["CCN"], name: $name, pH: 2) { id } }`;

/** The page sees the database only through jobs' progress and results. */
function onEachDatabase(provider) {
  let server;
  beforeAll(async () => (server = await temporaryServer(provider)));

  test("a dropped file gives a sortable table, its failed rows and a download", async () => {
    const page = await open(`${server.url}/#/file`);
    await drop(page, "compounds.csv", COMPOUNDS);
    const table = card(page, "3 predicted, 1 failed");
    const names = async () => (await cellsOf(table)).map((cells) => cells[2]);
    expect(await names()).toEqual(["phenol", MARKUP, "broken", "acetic acid"]);
    await table.getByAltText("c1ccncc1").waitFor();

    await button(table, "Acidic pKa").click();
    expect((await names()).slice(0, 2)).toEqual(["acetic acid", "phenol"]);
    await button(table, "Acidic pKa").click();
    await page.reload();
    expect((await names()).slice(0, 2)).toEqual(["phenol", "acetic acid"]);

    await table.getByLabel("Only the failed rows").check();
    expect(await cellsOf(table)).toEqual([["4", "broken", expect.stringContaining("unclosed ring")]]);

    const { name, bytes } = await downloadBy(page, button(page, "Download CSV"));
    expect(name).toBe("compounds-pka.csv");
    expect(bytes.toString().match(/\bb\d\b/g)).toEqual(["b1", "b2", "b3", "b4"]);

    const address = page.url();
    await button(page, "Delete…").click();
    await button(page, "Delete for good").click();
    await card(page, "New file").waitFor();
    expect((await server.ask("{ jobs { id } }")).data.jobs).toEqual([]);
    await page.goBack();
    await card(page, "Recent files").getByText("There are none").waitFor();
    await page.goto(address);
    await page.getByText("There is no such file").waitFor();
  });

  test("a long file shows its progress and can be cancelled", async () => {
    const page = await open(`${server.url}/#/file`);
    const chains = Array.from(
      { length: 20_000 },
      (_, n) => `N${n.toString(2).replace(/./g, (bit) => ["C", "C(C)"][bit])}O`,
    );
    await drop(page, "long.smi", chains.join("\n"));
    expect(await page.getByRole("progressbar").getAttribute("max")).toBe("20000");
    await card(page, /^Predicted [1-9][\d,]+ of 20,000/).waitFor();
    await button(page, "Cancel").click();
    await page.getByText("This run was cancelled after").waitFor();
    await button(page, "Next").click();
    expect((await cellsOf(page.getByRole("table")))[0][0]).toBe("26");
    expect((await page.locator("thead").boundingBox()).y).toBeGreaterThan(0);
    const { name, bytes } = await downloadBy(page, button(page, "Download CSV"));
    expect(name).toBe("long-pka-partial.csv");
    expect(bytes.toString().split("\n").length).toBeGreaterThan(50);
  });
}

describeInBrowser("the view of files", () => {
  describeOnEachDatabase("jobs", onEachDatabase);

  describe("the form and the list", () => {
    let server;
    beforeAll(async () => (server = await temporaryServer()));

    test("a file that cannot be read gives the reader's reason", async () => {
      const page = await open(`${server.url}/#/file`);
      await page.getByLabel("Structure column").fill("molecule");
      await page
        .locator("input[type=file]")
        .setInputFiles({ name: "a.csv", mimeType: "", buffer: Buffer.from(COMPOUNDS) });
      expect(await page.getByRole("alert").innerText()).toMatch(/not accepted[^]*molecule/);
    });

    test("a file dropped beside the zone runs at the chosen pH, which its molecules keep", async () => {
      const page = await open(`${server.url}/#/file`);
      await page.getByLabel("pH", { exact: true }).fill("74");
      await drop(page, "bases.smi", "c1ccncc1 pyridine\nCCN ethylamine\n", "footer");
      await page.getByText("Give a number from 0 to 14").waitFor();
      await page.getByLabel("pH", { exact: true }).fill("1.2");
      await drop(page, "bases.smi", "c1ccncc1 pyridine\nCCN ethylamine\n", "footer");
      await button(page, "Basic pKa").click();
      const rows = await cellsOf(card(page, "2 predicted"));
      expect(rows.map((cells) => [cells[2], cells[5]])).toEqual([
        ["ethylamine", "+1.00"],
        ["pyridine", "+1.00"],
      ]);
      expect((await server.ask("{ jobs { pH } }")).data.jobs).toEqual([{ pH: 1.2 }]);
      await page.getByAltText("c1ccncc1").click();
      await card(page, "Forms at pH 1.2").waitFor();

      const isIgnored = await page.evaluate(() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["C"], "stray.smi"));
        return !document.body.dispatchEvent(
          new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
        );
      });
      expect(isIgnored).toBe(true);
    });

    test("a job runs at the chosen conditions, and gives a workbook and protonated forms", async () => {
      const page = await open(`${server.url}/#/file?pH=9&temperature=37`);
      await page.getByLabel("Name column").fill("Batch");
      await drop(page, "acids.csv", "Name,SMILES,Batch\nphenol,Oc1ccccc1,b1\n");
      await page.getByText("1 record at pH 9.0, 37 °C").waitFor();
      expect((await cellsOf(card(page, "1 predicted")))[0][2]).toBe("b1");
      const workbook = await downloadBy(page, button(page, "Download Excel"));
      expect([workbook.name, workbook.bytes.toString("latin1", 0, 2)]).toEqual(["acids-pka.xlsx", "PK"]);

      await button(page, "Protonated forms…").click();
      await page.getByRole("dialog").getByRole("combobox").first().selectOption("2");
      await page.getByLabel("Add all hydrogens").check();
      const { name, bytes } = await downloadBy(page, button(page, "Download"));
      expect(name).toBe("acids-forms.sdf");
      expect(
        bytes
          .toString()
          .match(/^ *\d+(?= .*V2000)/gm)
          .map(Number)
          .sort(),
      ).toEqual([12, 13]);

      await page.getByAltText("Oc1ccccc1").click();
      await page.getByText("In water at 37 °C").waitFor();
    });

    test("recent files refresh, go past 20, name their pH and show their errors", async () => {
      const page = await open(`${server.url}/#/file`);
      const recent = card(page, "Recent files");
      await page.getByText("Loading the list").waitFor({ state: "detached" });
      for (let number = 0; number <= 20; number++) await server.ask(SUBMIT, { name: `list ${number}` });
      await recent.getByRole("link", { name: "list 20" }).waitFor();
      expect((await cellsOf(recent))[0].slice(0, 3)).toEqual(["list 20", "1", "pH 2.0"]);
      expect(await recent.innerText()).toMatch(/[1-9][\d.]* (kB|bytes) in files/);
      await button(recent, "Next").click();
      await recent.getByRole("link", { name: "list 0" }).waitFor();
      await page.context().setOffline(true);
      await recent.getByText("The server cannot be reached").waitFor();
    });

    test("a slow upload leaves the user where they went, and a slow download shows its progress", async () => {
      const page = await open(`${server.url}/#/file`);
      const held = (pattern) => new Promise((resolve) => void page.route(pattern, resolve, { times: 1 }));
      const upload = held(/jobs\?/);
      await drop(page, "slow.smi", "CCN\n");
      await visit(page, "Molecule");
      await Promise.all([page.waitForResponse(/jobs\?/), (await upload).continue()]);
      await visit(page, "Files");
      await page.getByRole("link", { name: "slow.smi" }).click();

      const download = held(/results\?/);
      await button(page, "Download CSV").click();
      await page.getByText(/Downloading, .* so far/).waitFor();
      await Promise.all([page.waitForEvent("download"), (await download).continue()]);
      await page.goBack();
      await page.goBack();
      await page.getByText("Where does your molecule ionise?").waitFor();
    });
  });
});
