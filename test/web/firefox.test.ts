// Puppeteer drives this one, as Playwright sends commands that Debian's Firefox does not know.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "../../scripts/browsers.js";
import { cleanUpLater, temporaryFolder } from "../support/databases.js";
import { temporaryServer } from "../support/server.js";

/** Firefox is slow to start on a busy machine. */
const PATIENCE_MS = 120_000;

(firefoxPath ? test : test.skip)(
  "Firefox predicts, draws, makes pictures, runs a file and runs GraphiQL",
  async () => {
    const server = await temporaryServer();
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: firefoxPath,
      timeout: PATIENCE_MS,
    });
    cleanUpLater(() => browser.close());
    const [page] = await browser.pages();
    page.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    const click = (selector) => page.locator(selector).click();
    const topForm = (smiles) => page.waitForSelector(`.forms li:first-child img[alt="${smiles}"]`);

    await page.goto(server.url);
    await (await page.waitForSelector("textarea")).type("NCC(=O)O\n");
    await topForm("[NH3+]CC(=O)[O-]");
    await (await page.$(".ph-slider")).press("End");
    await topForm("NCC(=O)[O-]");

    await click("button::-p-text(Draw)");
    await page.waitForSelector(".editor > div");
    await click("button::-p-text(Predict this structure)");
    await page.waitForSelector("dialog", { hidden: true });

    // Files are caught on their way to the disk, which needs no support from the browser's driver.
    await page.evaluate(() => {
      window.saved = [];
      URL.createObjectURL = (blob) => String(window.saved.push(blob));
      HTMLAnchorElement.prototype.click = () => {};
    });
    const savedText = async (index) => {
      await page.waitForFunction((index) => window.saved.length > index, {}, index);
      return page.evaluate((index) => window.saved[index].text(), index);
    };
    await page.waitForSelector(".curves svg");
    await click('[aria-label="Save the curves as PNG"]');
    expect((await savedText(0)).slice(1, 4)).toBe("PNG");

    const file = join(temporaryFolder(), "one.smi");
    writeFileSync(file, "CCN ethylamine\n");
    await click("nav a::-p-text(Files)");
    await (await page.waitForSelector("input[type=file]")).uploadFile(file);
    await click("button::-p-text(Download CSV)");
    expect(await savedText(1)).toContain("ethylamine");

    await page.goto(`${server.url}/graphiql`);
    await click(".graphiql-query-editor .view-line");
    await click('[aria-label="Run operation"]');
    await page.waitForSelector(".result-window ::-p-text(macroPKas)");
    expect(faults).toEqual([]);
  },
  4 * PATIENCE_MS,
);
