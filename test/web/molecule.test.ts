import { temporaryServer } from "../support/server.js";
import {
  button,
  card,
  cellsOf,
  describeInBrowser,
  downloadBy,
  enter,
  MARKUP,
  moleculeLink,
  numberOf,
  open,
  pageWidth,
  PHONE,
  statistic,
  structureBox,
  topForm,
  visit,
} from "./browser.js";

const GLYCINE = "NCC(=O)O";
const EDTA = "OC(=O)CN(CCN(CC(=O)O)CC(=O)O)CC(=O)O";

const TETRACYCLINE = "CN(C)C1C(O)=C(C(N)=O)C(=O)C2(O)C(O)=C3C(=O)c4c(O)cccc4C(C)(O)C3CC12";
const HEXAHISTIDINE = `${"N[C@@H](Cc1c[nH]cn1)C(=O)".repeat(6)}O`;

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** The bond tool is chosen at first, and a click on the empty canvas draws ethane. */
async function drawEthaneWith(page, symbol) {
  await page.locator(".editor").click({ position: { x: 400, y: 200 } });
  // The editor finds the atom under the pointer, and reports a change, only after it has painted.
  const painted = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 200))));
  await painted();
  await page.locator(".editor").hover({ position: { x: 401, y: 200 } });
  await painted();
  await page.keyboard.type(symbol);
  await page.keyboard.press("Enter");
  await painted();
}

/** Waits until the editor has painted something dark. */
const seeDrawing = (page) =>
  page.waitForFunction(() => {
    const canvas = document.querySelector(".editor > div")?.shadowRoot.querySelector("div canvas");
    if (!canvas?.width) return false;
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value, index) => index % 4 === 1 && value < 128 && data[index + 2] > 0).length > 10;
  });

describeInBrowser("the molecule view", () => {
  let server;
  beforeAll(async () => (server = await temporaryServer()));

  test("an example shows the API's values in the table, at the atoms and on the network's arrows", async () => {
    const page = await open(server.url);
    await page.getByText("Where does your molecule ionise?").waitFor();
    await page.getByRole("link", { name: "Glycine" }).click();
    const rows = await cellsOf(card(page, "values"));
    const { data } = await server.ask(`{ molecule(structure: "${GLYCINE}") {
      isoelectricPoint macroPKas { value uncertainty } transitions(all: true) { microPKa } } }`);
    const { macroPKas, isoelectricPoint, transitions } = data.molecule;
    const [acid, base] = macroPKas.map(
      ({ value, uncertainty }) => `${value.toFixed(2)} ± ${uncertainty.toFixed(2)}`,
    );
    expect(rows).toEqual([
      [`${acid} acid`, "carboxylic acid", "+1 → 0"],
      [`${base} base`, "primary amine", "0 → −1"],
    ]);
    expect(await statistic(page, "pI")).toBe(isoelectricPoint.toFixed(2));

    const picture = decodeURIComponent(await page.locator(".main-structure img").getAttribute("src"));
    expect(picture).toMatch(new RegExp(`class="base"[^>]*>${macroPKas[1].value.toFixed(1)}<tspan[^>]*> ± `));
    const arrows = await page.locator(".network g:has(> title) text").allTextContents();
    expect(arrows.sort()).toEqual(transitions.map(({ microPKa }) => microPKa.toFixed(1)).sort());
  });

  test("the slider works by keyboard without the server, and the link restores it", async () => {
    const page = await open(moleculeLink(server.url, GLYCINE));
    expect(await topForm(page)).toBe("[NH3+]CC(=O)[O-]");
    await page.context().setOffline(true);
    await page.getByRole("slider").press("End");
    await page.keyboard.press("ArrowLeft");
    expect(await topForm(page)).toBe("NCC(=O)[O-]");
    expect(numberOf(await statistic(page, "Net charge"))).toBeCloseTo(-1, 1);
    await page.context().setOffline(false);

    await page.waitForURL(/pH=13\.9/);
    await button(page, "Copy link").click();
    await button(page, "Copied").waitFor();
    const restored = await open(await clipboard(page));
    await card(restored, "Forms at pH 13.9").waitFor();
    expect(await topForm(restored)).toBe("NCC(=O)[O-]");
  });

  test("a curve lights its structure, and a click on the plot sets the pH", async () => {
    const page = await open(moleculeLink(server.url, GLYCINE));
    const letter = await page.locator(".curves text", { hasText: /^B$/ }).boundingBox();
    await page.mouse.move(letter.x, letter.y + letter.height);
    expect(await page.locator(".form.lit img").getAttribute("alt")).toBe("[NH3+]CC(=O)[O-]");
    const tick = await page.locator(".curves text", { hasText: /^12$/ }).boundingBox();
    await page.mouse.click(tick.x + tick.width / 2, tick.y - 60);
    await card(page, "Forms at pH 12.0").waitFor();
  });

  test("a molblock with no title, then its InChIKey, give the same molecule", async () => {
    const page = await open(server.url);
    const key = "JUJWROOIHBZHMG-UHFFFAOYSA-N";
    await enter(page, key);
    await page.getByText("This InChIKey is not known here").waitFor();
    const { data } = await server.ask(`{ molecule(structure: "c1ccncc1") { molblock } }`);
    await enter(page, data.molecule.molblock.replace(/^.*/, ""));
    await page.locator("code", { hasText: key }).waitFor();
    await enter(page, ` ${key.toLowerCase()} `);
    await page.waitForURL(/structure=jujw/);
    expect(await topForm(page)).toBe("c1ccncc1");
  });

  test("what is drawn in the editor is predicted", async () => {
    const page = await open(server.url);
    await button(page, "Draw").click();
    expect(await button(page, "Predict this structure").isDisabled()).toBe(true);
    await drawEthaneWith(page, "n");
    await button(page, "Predict this structure").click();
    expect(await topForm(page)).toBe("C[NH3+]");

    await structureBox(page).fill("Oc1ccccc1");
    await button(page, "Draw").click();
    await seeDrawing(page);
    await button(page, "Predict this structure").click();
    await page.locator(".forms").getByAltText("Oc1ccccc1", { exact: true }).waitFor();
  });

  test("a drawing outlasts Escape and the server's refusal", async () => {
    const page = await open(server.url);
    await button(page, "Draw").click();
    await drawEthaneWith(page, "hg");
    await page.keyboard.press("Escape");
    expect(await structureBox(page).inputValue()).toContain("Hg");
    await button(page, "Draw").click();
    await seeDrawing(page);
    await button(page, "Predict this structure").click();
    await page.getByText("There is no prediction for this input").waitFor();
    await button(page, "Draw").click();
    await seeDrawing(page);
  });

  test("the editor starts from the present molecule, and keeps its stereochemistry", async () => {
    const page = await open(moleculeLink(server.url, "C/C=C\\[C@H](F)CC", { name: "Before" }));
    await page.getByText("No group gives or takes a proton").waitFor();
    const inchiKey = await page.locator("h1 + code").innerText();
    await button(page, "Draw").click();
    await button(page, "Predict this structure").click();
    await page.getByRole("heading", { name: "Prediction" }).waitFor();
    expect(await page.locator("h1 + code").innerText()).toBe(inchiKey);
  });

  test("a bad input, a salt, a doubtful element and a lost server are each explained", async () => {
    const page = await open(moleculeLink(server.url, "C1CC"));
    expect(await page.getByRole("alert").innerText()).toContain("unclosed ring");
    await enter(page, "aspirin");
    await page.getByText(/not looked up/).waitFor();
    await enter(page, "C[Se-].[Na+]");
    await page.getByText(/Taken off before the prediction: sodium/).waitFor();
    await page.getByText(/Take care.*with Se/).waitFor();

    await page.context().setOffline(true);
    await enter(page, "CCN");
    await page.getByText("The server cannot be reached").waitFor();
    await page.context().setOffline(false);
    await button(page, "Try again").click();
    expect(await topForm(page)).toBe("CC[NH3+]");

    await page.context().setOffline(true);
    await enter(page, "CCCN");
    await page.getByText("The server cannot be reached").waitFor();
    await page.context().setOffline(false);
    await button(page, "Predict").click();
    expect(await topForm(page)).toBe("CCC[NH3+]");
  });

  test("the molecule and the pH outlast another view and an example", async () => {
    const page = await open(moleculeLink(server.url, "CCN", { pH: "12.5" }));
    await visit(page, "Files");
    await card(page, "New file").waitFor();
    await visit(page, "Molecule");
    await card(page, "Forms at pH 12.5").waitFor();
    expect(await topForm(page)).toBe("CCN");
    await page.getByRole("link", { name: "Glycine" }).click();
    await card(page, "Forms at pH 12.5").getByAltText("NCC(=O)[O-]", { exact: true }).waitFor();
  });

  test("doubt about the main charge follows the slider, as the API would give it", async () => {
    const IMIDAZOLE = "Cc1c[nH]cn1";
    const { data } = await server.ask(`{ molecule(structure: "${IMIDAZOLE}") { macroPKas { value } } }`);
    const pH = data.molecule.macroPKas[0].value.toFixed(1);
    const asked = await server.ask(
      `{ molecule(structure: "${IMIDAZOLE}") { warnings(pH: ${pH}) { message } } }`,
    );
    const page = await open(`${moleculeLink(server.url, IMIDAZOLE)}&pH=${pH}`);
    const doubt = page.getByText("in doubt");
    expect(await doubt.textContent()).toContain(
      /with a pKa.*/.exec(asked.data.molecule.warnings[0].message)[0],
    );
    await page.getByRole("slider").press("Home");
    await doubt.waitFor({ state: "detached" });
  });

  test("conditions shift the values, and the DMPK numbers and the solubility follow the slider", async () => {
    const CIPROFLOXACIN = "O=C(O)c1cn(C2CC2)c2cc(N3CCNCC3)c(F)cc2c1=O";
    const page = await open(moleculeLink(server.url, CIPROFLOXACIN));
    for (const [label, value] of Object.entries({
      Temperature: "37",
      "Ionic strength": "0.15",
      "Known solubility": "250",
    })) {
      await page.getByLabel(label).fill(value);
      await page.keyboard.press("Enter");
      if (label === "Ionic strength")
        await page.getByText("In water at 37 °C, ionic strength 0.15 M").waitFor();
    }
    const { data } =
      await server.ask(`{ molecule(structure: "${CIPROFLOXACIN}") { at(temperature: 37, ionicStrength: 0.15) {
      macroPKas { value } logD(pH: 7.5) { value } fractionZwitterion logSolubility(intrinsic: ${Math.log10(250e-6)}, pH: 7.5) } } }`);
    const { macroPKas, logD, fractionZwitterion, logSolubility } = data.molecule.at;
    const shown = (await cellsOf(card(page, "values"))).map(([text]) => numberOf(text).toFixed(2));
    expect(shown).toEqual(macroPKas.map(({ value }) => value.toFixed(2)));
    expect(
      numberOf(
        await card(page, "Populations")
          .locator(".statistic:has(dt:text-is('Zwitterion')) strong")
          .innerText(),
      ),
    ).toBeCloseTo(100 * fractionZwitterion, 0);
    expect(await statistic(page, "Intrinsic")).toBe("250 µM");
    await page.getByRole("slider").press("ArrowRight");
    await page.locator(".profile text", { hasText: logSolubility.toFixed(2).replace("-", "−") }).waitFor();
    expect(numberOf(await statistic(page, "logD"))).toBeCloseTo(logD.value, 1.9);

    await visit(page, "Files");
    await card(page, "New file").waitFor();
    expect(await page.getByLabel("Temperature").inputValue()).toBe("37");
  });

  test("hexahistidine shows its main form", async () => {
    const page = await open(moleculeLink(server.url, HEXAHISTIDINE));
    const { data } = await server.ask(`{ molecule(structure: "${HEXAHISTIDINE}") {
      dominantForm { microstate { smiles } } } }`);
    expect(await topForm(page)).toBe(data.molecule.dominantForm.microstate.smiles);
    await page.getByText(/By charge: .*holds/).waitFor();
  });

  test("a wide network opens readable at the main form of the pH, and zooms and pans", async () => {
    const page = await open(moleculeLink(server.url, TETRACYCLINE, { pH: "12" }));
    const [pane, figure] = [page.locator(".pane"), page.locator(".network svg")];
    const main = page.locator(".network").getByRole("button", { name: `, ${await topForm(page)}` });
    await pane.scrollIntoViewIfNeeded();
    const scale = async () => (await figure.boundingBox()).width / Number(await figure.getAttribute("width"));
    expect(await scale()).toBeCloseTo(1, 2);
    const [frame, node] = [await pane.boundingBox(), await main.boundingBox()];
    expect(node.x).toBeGreaterThanOrEqual(frame.x);
    expect(node.x + node.width).toBeLessThanOrEqual(frame.x + frame.width);

    await page.mouse.move(node.x + 20, node.y + 60);
    await page.mouse.down();
    await page.mouse.move(node.x + 120, node.y + 60, { steps: 3 });
    await page.mouse.up();
    expect((await main.boundingBox()).x).toBeCloseTo(node.x + 100, -1);
    expect(await page.getByRole("dialog").count()).toBe(0);

    await button(page, "Zoom in").click();
    expect(await scale()).toBeGreaterThan(1.2);
    await button(page, "Fit").click();
    expect((await figure.boundingBox()).width).toBeLessThanOrEqual(frame.width);
  });

  test("pasted structures are compared with the first, and a bad one fails alone", async () => {
    const page = await open(server.url);
    await enter(page, `CC(=O)O acetic acid\nClCC(=O)O ${MARKUP}\nC1CC typo`);
    const [acetic, chloro, typo] = await cellsOf(page.getByRole("table"));
    expect([acetic[1].trim(), chloro[1].trim()]).toEqual(["acetic acid", MARKUP.replace(/;$/, "")]);
    expect(acetic.join()).not.toContain("Δ");
    const difference = numberOf(chloro[2].split("Δ ")[1]);
    expect(difference).toBeCloseTo(numberOf(chloro[2]) - numberOf(acetic[2]), 6);
    expect(difference).toBeLessThan(-1);
    expect(typo[1]).toContain("unclosed ring");

    await page.getByLabel("pH", { exact: true }).fill(String(numberOf(acetic[2])));
    await page.keyboard.press("Enter");
    await page.getByText(`The main charge at pH ${numberOf(acetic[2])} is in doubt`).waitFor();

    await page.getByLabel("pH", { exact: true }).fill("1");
    await page.keyboard.press("Enter");
    await button(page, "Charge at pH 1.0").waitFor();
    await page.getByRole("link", { name: "acetic acid" }).click();
    await card(page, "Forms at pH 1.0").waitFor();
  });

  test("saved curves stand alone: a title, the pH, and a key with each structure", async () => {
    const page = await open(moleculeLink(server.url, GLYCINE, { name: MARKUP, pH: "9" }));
    await page.locator(".profile svg").waitFor();
    const { bytes } = await downloadBy(page, button(page, "Save the curves as SVG"));
    const reader = await page.context().newPage();
    const saved = await reader.evaluate((svg) => {
      const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
      const texts = [...root.querySelectorAll("text")].map((text) => text.textContent);
      return { texts, pictures: root.querySelectorAll("svg").length };
    }, bytes.toString());
    const keys = ["A charge \\+1", "B charge 0", "C charge −1"].map((key) =>
      expect.stringMatching(`^${key}, .*%$`),
    );
    expect(saved.texts).toEqual(expect.arrayContaining([MARKUP, "pH 9.0", ...keys]));
    expect(saved.pictures).toBe(5);
  });

  test("figures and forms can be copied and saved", async () => {
    const page = await open(moleculeLink(server.url, GLYCINE));
    for (const subject of ["the structure", "the curves", "the network"]) {
      const svg = await downloadBy(page, button(page, `Save ${subject} as SVG`));
      expect(svg.bytes.toString()).toMatch(/^<svg[^>]* xmlns="http:\/\/www.w3.org\/2000\/svg"/);
      const png = await downloadBy(page, button(page, `Save ${subject} as PNG`));
      expect(png.bytes.toString("latin1", 1, 4)).toBe("PNG");
      expect(png.bytes.readUInt32BE(16)).toBe(
        3 * Number(/<svg[^>]* width="(\d+)/.exec(svg.bytes.toString())[1]),
      );
    }
    await button(page, "Copy the curves").click();
    await button(page, "Copied").waitFor();
    expect(await page.evaluate(async () => (await navigator.clipboard.read())[0].types.join())).toBe(
      "image/png",
    );

    await page.getByRole("button", { name: "Form C, NCC(=O)[O-]" }).press("Enter");
    const dialog = page.getByRole("dialog");
    await button(dialog, "Copy SMILES").click();
    await button(dialog, "Copied").waitFor();
    expect(await clipboard(page)).toBe("NCC(=O)[O-]");
    const molfile = await downloadBy(page, button(dialog, "Molfile"));
    expect(molfile.bytes.toString()).toMatch(/M {2}CHG {2}1 +\d+ {2}-1\n/);
  });

  test("on a phone the picture is not shrunk, and only the network scrolls sideways", async () => {
    const page = await open(moleculeLink(server.url, EDTA), PHONE);
    await page.locator(".network svg").waitFor();
    const picture = page.locator(".main-structure img");
    const drawnWidth = await picture.evaluate((image) => image.decode().then(() => image.naturalWidth));
    expect((await picture.boundingBox()).width / drawnWidth).toBeGreaterThan(0.9);
    expect(await pageWidth(page)).toBe(PHONE.viewport.width);
  });
});
