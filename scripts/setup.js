// Takes a fresh clone to a built one, and skips each step whose inputs have not changed.
import { execFileSync, execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

process.chdir(join(import.meta.dirname, ".."));

/** @param {string} path */
const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined);

const { dependencies, devDependencies } = readJson("package.json");
const locked = readJson("package-lock.json").packages;
const isCurrent = Object.keys({ ...dependencies, ...devDependencies })
  .map((name) => `node_modules/${name}`)
  .every(
    (folder) => locked[folder] && readJson(`${folder}/package.json`)?.version === locked[folder].version,
  );
if (!isCurrent) {
  console.error("Installing packages…");
  // No package needs its install script, and two of those scripts download binaries that we never run.
  execSync("npm install --no-save --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error", {
    stdio: ["ignore", process.stderr, "inherit"],
  });
}

await step(
  "Generating the database clients",
  ["prisma", "package-lock.json"],
  "src/store/generated",
  async () => {
    const { generateClient, PROVIDERS } = await import("./prisma.js");
    PROVIDERS.forEach(generateClient);
  },
);

await step("Compiling", ["src", "tsconfig.json", "package-lock.json"], "dist", () => {
  // `npm run lint` checks the types, which takes several times as long.
  execFileSync(process.execPath, ["node_modules/@typescript/native/bin/tsc", "--noCheck"], {
    stdio: "inherit",
  });
});

await step(
  "Bundling the command",
  ["dist/.inputs", "scripts/build-programs.js", "package-lock.json"],
  "dist/bundle",
  async () => {
    const { buildPrograms } = await import("./build-programs.js");
    await buildPrograms("dist/bundle");
  },
);

await step("Bundling the workbench", ["web", "package-lock.json"], "dist/workbench", async () => {
  const { buildWorkbench } = await import("./build-workbench.js");
  await buildWorkbench("dist/workbench");
});

/**
 * @param {string} title
 * @param {string[]} inputs files and folders
 * @param {string} outputFolder
 * @param {() => void | Promise<void>} run
 */
async function step(title, inputs, outputFolder, run) {
  const stampFile = join(outputFolder, ".inputs");
  const stamp = fingerprint(inputs);
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;
  console.error(`${title}…`);
  await run();
  writeFileSync(stampFile, stamp);
}

/** @param {string[]} paths */
function fingerprint(paths) {
  const hash = createHash("sha256");
  for (const path of paths.filter((path) => existsSync(path))) {
    const isFolder = statSync(path).isDirectory();
    const content = isFolder
      ? fingerprint(readdirSync(path).map((name) => join(path, name)))
      : readFileSync(path);
    hash.update(path).update(content);
  }
  return hash.digest("hex");
}
