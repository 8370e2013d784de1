import { readFileSync } from "node:fs";
import { packagePath } from "../../src/package-path.js";
import { startApi } from "../support/api.js";

const page = ["docs/api", "docs/conditions", "README"]
  .map((name) => readFileSync(packagePath(`${name}.md`), "utf8"))
  .join("");
const examples = [...page.matchAll(/```graphql\n([^`]*)```(?:\s*```json\n([^`]*)```)?/g)].map((match) => ({
  heading: page
    .slice(0, match.index)
    .match(/^##? .*/gm)
    .at(-1)
    .replace(/^#+ /, ""),
  source: match[1],
  answer: match[2],
}));

let api;
beforeAll(async () => (api = await startApi()));

// In the page's order, as its lookups find what its earlier examples sent.
test.each(examples)(
  'the example under "$heading" runs, and gives any answer shown',
  async ({ source, answer }) => {
    expect(await api.request(source)).toEqual({ data: answer ? JSON.parse(answer) : expect.any(Object) });
  },
);
