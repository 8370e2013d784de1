// `npm run screenshot`: takes the README's picture of the workbench, from a server with an empty database.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { chromiumPath } from "./browsers.js";

if (!chromiumPath) throw new Error("Install Chromium, or set CHROMIUM to a browser's path.");

const browser = await chromium.launch({ executablePath: chromiumPath });
const folder = mkdtempSync(join(tmpdir(), "protomer-screenshot-"));
const server = spawn(process.execPath, ["dist/bundle/protomer.js", "serve"], {
  env: {
    PORT: "0",
    PROTOMER_WORKERS: "1",
    PROTOMER_LOG_LEVEL: "error",
    DATABASE_URL: `file:${folder}/empty.db`,
  },
  stdio: ["ignore", "pipe", "inherit"],
});
const exited = once(server, "exit");
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 1400 }, deviceScaleFactor: 1.5 });
  await page.goto(await addressOf(server.stdout));
  await page.getByRole("link", { name: "Ciprofloxacin" }).click();
  await page.locator(".curves svg").waitFor({ timeout: 120_000 });
  await page.evaluate(() =>
    Promise.all([document.fonts.ready, ...[...document.images].map((image) => image.decode())]),
  );
  const forms = await page.getByRole("region", { name: "Forms at" }).boundingBox();
  if (!forms) throw new Error("The page shows no forms.");
  await page.screenshot({
    path: "docs/workbench.png",
    clip: { x: 0, y: 0, width: 1200, height: forms.y + forms.height + 12 },
  });
} finally {
  await browser.close();
  server.kill();
  await exited;
  rmSync(folder, { recursive: true });
}

/** @param {import("node:stream").Readable} output */
async function addressOf(output) {
  for await (const line of createInterface(output)) {
    const address = /http:\/\/[^/\s]+/.exec(line)?.[0];
    if (address) return address;
  }
  throw new Error("The server did not start.");
}
