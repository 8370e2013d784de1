import { temporaryServer } from "../support/server.js";
import { button, card, describeInBrowser, drop, enter, open, pageWidth, PHONE } from "./browser.js";

const LONG_NAME = "CPD-000123456_batch-07_hydrochloride_recrystallised";
const TABLE = `name,smiles,pKa
${LONG_NAME},CC(C)NCC(O)COc1cccc2ccccc12,9.5
ibuprofen,CC(C)Cc1ccc(cc1)C(C)C(=O)O,4.4
glycine,NCC(=O)O,2.3
typo,C1CC,3
`;
const FILE_NAME = "measurements_of_the_second_series_final_version_2.csv";

/** A table may scroll by itself, but the page never sideways. */
async function expectToFit(page) {
  expect(await pageWidth(page)).toBe(PHONE.viewport.width);
}

describeInBrowser("on a phone", () => {
  let server;
  beforeAll(async () => (server = await temporaryServer()));

  test("a file's results, its downloads and the recent files fit", async () => {
    const page = await open(`${server.url}/#/file`, PHONE);
    await drop(page, FILE_NAME, TABLE);
    await page.locator("tbody img").nth(2).waitFor();
    await expectToFit(page);
    await button(page, /forms/i).click();
    await page.getByRole("dialog").waitFor();
    await expectToFit(page);
    await page.keyboard.press("Escape");
    await page.getByRole("link", { name: "Another file" }).click();
    await card(page, "Recent files").getByText(FILE_NAME).waitFor();
    await expectToFit(page);
  });

  test("an evaluation fits", async () => {
    const page = await open(`${server.url}/#/evaluation?own=file`, PHONE);
    await drop(page, FILE_NAME, TABLE);
    await card(page, "Not scored").getByText("typo").waitFor();
    await page.getByText("Scoring…").first().waitFor({ state: "detached" });
    await expectToFit(page);
  });

  test("a comparison fits", async () => {
    const page = await open(server.url, PHONE);
    await enter(page, `CC(C)NCC(O)COc1cccc2ccccc12 ${LONG_NAME}\nNCC(=O)O glycine\nC1CC typo`);
    await page.getByRole("table").waitFor();
    await expectToFit(page);
  });
});
