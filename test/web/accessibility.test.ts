import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { temporaryServer } from "../support/server.js";
import { button, card, describeInBrowser, open } from "./browser.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

let server;
beforeAll(async () => {
  server = await temporaryServer();
  await server.ask(`mutation { addMeasurements(library: "amines", measurements: [
    { structure: "CCN", pKa: 10.65, name: "ethylamine" }, { structure: "CCN", pKa: 10.4 }, { structure: "CCCN", pKa: 10.57 }
  ]) { size } }`);
});

/** What axe-core objects to, by its default rules: WCAG A and AA, and its best practices. */
async function violationsOf(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, resultTypes: ["violations"] }),
  );
  return violations.map(({ id, nodes }) => `${page.url()} ${id}: ${nodes[0].html.slice(0, 150)}`);
}

/** Presses Tab until the control has the focus. */
async function tabTo(page, control) {
  const element = await control.elementHandle();
  for (let presses = 0; !(await element.evaluate((node) => node === document.activeElement)); presses++) {
    if (presses > 100) throw new Error(`Tab does not reach ${control}`);
    await page.keyboard.press("Tab");
  }
}

describeInBrowser("without a pointer", () => {
  test("every view can be worked by keyboard, and passes axe-core", async () => {
    const page = await open(server.url);
    const violations = [];
    const check = async (landmark) => {
      await landmark.waitFor();
      violations.push(...(await violationsOf(page)));
    };
    const press = async (control, key = "Enter") => {
      await tabTo(page, control);
      await page.keyboard.press(key);
    };
    const link = (name) => page.getByRole("link", { name, exact: true });

    await press(link("Glycine"));
    await press(page.getByRole("slider"), "Home");
    await check(card(page, "Forms at pH 0.0"));
    const form = page.locator(".form").first();
    await press(form);
    await check(page.getByRole("dialog"));
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    expect(await form.evaluate((node) => node === document.activeElement)).toBe(true);

    await press(link("Files"));
    await check(card(page, "Recent files").getByText("There are none"));
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      press(page.locator("input[type=file]"), "Space"),
    ]);
    await chooser.setFiles({ name: "two.smi", mimeType: "", buffer: Buffer.from("CCN\nC1CC\n") });
    await press(button(page, "Basic pKa"));
    await check(page.getByAltText("CCN"));

    await press(link("Libraries"));
    await press(link("amines · 3"));
    await check(page.getByText("The error over"));
    await press(button(page, "Edit ethylamine, 10.65"));
    await check(page.getByRole("dialog"));
    await page.keyboard.press("Escape");

    await page.goto(`${server.url}/#/evaluation?measuredIn=amines`);
    await press(page.getByRole("radio", { name: "Network" }), "ArrowUp");
    await check(card(page, "Statistics"));
    expect(await page.getByLabel("Always 7").isChecked()).toBe(true);
    expect(violations).toEqual([]);
  });
});
