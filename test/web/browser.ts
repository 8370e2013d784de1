import { readFileSync } from "node:fs";
import { jest } from "@jest/globals";
import {
  chromium,
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  type Locator,
  type Page,
} from "playwright-core";
import { chromiumPath, firefoxPath, nginxPath } from "../../scripts/browsers.js";
import { cleanUpLater } from "../support/databases.js";

if (process.env.CI && !(chromiumPath && firefoxPath && nginxPath)) {
  throw new Error("CI skips nothing, so it needs Chromium, Firefox and nginx.");
}

// A browser is slow to start on a busy machine.
jest.setTimeout(300_000);

/** Without Chromium, jest lists these tests as skipped. */
export const describeInBrowser = chromiumPath ? describe : describe.skip;

let browser: Browser | undefined;
/** A new profile costs more than most tests, so tests with the same options share one. */
const profiles: Record<string, BrowserContext> = {};
const faults: string[] = [];
let ownOrigin = "";

// Whatever a test does, no page may throw, break its security policy, or reach for another host.
afterEach(async () => {
  for (const profile of Object.values(profiles)) {
    // The first tab keeps the window open.
    for (const page of profile.pages().slice(1)) await page.close();
    await profile.setOffline(false);
  }
  expect(faults.splice(0)).toEqual([]);
});

/** A new tab. */
export async function open(url: string, options: BrowserContextOptions = {}): Promise<Page> {
  const profile = (profiles[JSON.stringify(options)] ??= await newProfile(options));
  ownOrigin = new URL(url).origin;
  const page = await profile.newPage();
  await page.goto(url);
  return page;
}

async function newProfile(options: BrowserContextOptions): Promise<BrowserContext> {
  if (!browser) {
    browser = await chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu"] });
    cleanUpLater(() => browser!.close());
  }
  const context = await browser.newContext({
    permissions: ["clipboard-read", "clipboard-write"],
    // With no graphics card, a turning spinner would take a core.
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(60_000);
  context.on("weberror", (event) => faults.push(event.error().message));
  context.on("console", (message) => {
    // The browser logs each refused request, and some tests are about those.
    const isRefusal = /^Failed to load resource: (?!.*404)/.test(message.text());
    if (message.type() === "error" && !isRefusal) faults.push(message.text());
  });
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== ownOrigin) faults.push(`Asked for ${request.url()}`);
  });
  await context.newPage();
  return context;
}

export const moleculeLink = (url: string, structure: string, more = {}) =>
  `${url}/#/molecule?${new URLSearchParams({ structure, ...more })}`;

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });

export const card = (page: Page, name: string | RegExp) => page.getByRole("region", { name });

export const statistic = (page: Page, label: string) =>
  page
    .locator(".statistic", { has: page.getByText(label, { exact: true }) })
    .locator("strong")
    .innerText();

/** The text of each cell of a table's body, once the table is there. */
export async function cellsOf(within: Locator): Promise<string[][]> {
  const rows = within.locator("tbody tr");
  await rows.first().waitFor();
  return Promise.all((await rows.all()).map((row) => row.locator("td").allInnerTexts()));
}

export async function downloadBy(page: Page, control: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function drop(page: Page, name: string, text: string, onto = ".drop-zone"): Promise<void> {
  await page.locator(".drop-zone input:enabled").waitFor();
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.locator(onto).dispatchEvent("drop", { dataTransfer });
}

export const visit = (page: Page, view: string) =>
  page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: view }).click();

export const structureBox = (page: Page) => page.getByLabel("Structure", { exact: true });

export async function enter(page: Page, text: string): Promise<void> {
  await structureBox(page).fill(text);
  await page.keyboard.press("Enter");
}

export const topForm = (page: Page) => page.locator(".forms img").first().getAttribute("alt");

export const numberOf = (text: string) => parseFloat(text.replace("−", "-"));

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

export const pageWidth = (page: Page) => page.evaluate(() => document.documentElement.scrollWidth);

/** A name that would add an element if it were ever taken for markup. */
export const MARKUP = "</title><img id=planted src=x>&amp;";
