import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * The notices that must go with copies of the bundled packages.
 * @param {string[]} sources
 */
export function licencesOf(sources) {
  const packages = new Set(sources.flatMap((file) => file.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const notices = [...packages].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|third-?party-?notices)/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8"));
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  return notices.join(`\n${"-".repeat(80)}\n`);
}
