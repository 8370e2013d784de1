import { nginxPath } from "../../scripts/browsers.js";
import { temporaryServer } from "../support/server.js";
import { button, card, describeInBrowser, downloadBy, drop, moleculeLink, open, visit } from "./browser.js";
import { startProxy } from "./proxy.js";

let server, key;
beforeAll(async () => {
  server = await temporaryServer("sqlite", { PROTOMER_REQUIRE_KEYS: "true" });
  ({ key } = await server.store.keys.create(await server.store.tenants.ensure("acme")));
});

test.each(["/", "/graphiql"])(
  "%s needs no key, and its policy allows no other host and no inline script",
  async (path) => {
    const response = await fetch(server.url + path);
    expect(response.status).toBe(200);
    const policy = response.headers.get("content-security-policy").split("; ");
    expect(policy).toEqual(
      expect.arrayContaining(["default-src 'none'", "script-src 'self'", "connect-src 'self'"]),
    );
    expect(policy.join()).not.toMatch(/\*|http/);
  },
);

test("assets are compressed, and the pages are served nowhere without their policy", async () => {
  expect((await fetch(`${server.url}/assets/workbench.js`)).headers.get("content-encoding")).toBe("gzip");
  expect((await fetch(`${server.url}/assets/index.html`)).status).toBe(404);
});

describeInBrowser("a server that needs keys", () => {
  async function give(page, text) {
    await page.getByLabel("Key", { exact: true }).fill(text);
    await page.keyboard.press("Enter");
  }

  /** GraphiQL takes up a new query after a delay, so on a busy machine a click can come too soon. */
  async function executeUntil(graphiql, hasText) {
    for (let attemptsLeft = 10; ; attemptsLeft--) {
      await button(graphiql, "Run operation").click();
      try {
        return await graphiql.locator(".result-window", { hasText }).waitFor({ timeout: 5000 });
      } catch (error) {
        if (attemptsLeft === 0) throw error;
      }
    }
  }

  test("the page asks for one, says when it is wrong, and passes it to GraphiQL with the query", async () => {
    const page = await open(moleculeLink(server.url, "CCN"));
    await give(page, "wrong");
    await page.getByText("The server does not know that key").waitFor();
    await give(page, ` ${key} `);
    await card(page, "Forms at pH 7.4").waitFor();

    const [graphiql] = await Promise.all([
      page.waitForEvent("popup"),
      page.getByText("Show this query").click(),
    ]);
    await graphiql.locator(".graphiql-query-editor", { hasText: "query Molecule" }).waitFor();
    await executeUntil(graphiql, "QUSNBJAOOMFDIB-UHFFFAOYSA-N");
    await button(graphiql, "Batch").click();
    await executeUntil(graphiql, "CC(=O)O");
    const { "graphiql:settings": appearance, ...stored } = await graphiql.evaluate(() => ({
      ...localStorage,
    }));
    expect(Object.keys(JSON.parse(appearance))).toEqual(["theme", "density", "fontSize"]);
    expect(stored).toEqual({});

    await button(page, "API key").click();
    await button(page, "Forget my key").click();
    await page.getByText("Its operator can give you one").waitFor();
    expect(await card(page, "Forms at pH 7.4").count()).toBe(0);

    await graphiql.getByText("Its operator can give you one").waitFor();
    await graphiql.reload();
    await graphiql.getByText("Its operator can give you one").waitFor();
  });

  test("a key entered in GraphiQL keeps the query, and brings the schema for completion", async () => {
    const page = await open(`${server.url}/graphiql`);
    await button(page.getByRole("dialog"), "Close").click();
    await page.locator(".graphiql-query-editor .view-lines").click();
    await page.keyboard.press("Control+a");
    // The editor closes the brace.
    await page.keyboard.insertText("{ mine: __typename ");
    await button(page, "API key").click();
    await give(page, key);
    await executeUntil(page, '"mine": "Query"');

    await page.locator(".graphiql-query-editor .view-lines").click();
    await page.keyboard.press("Control+a");
    await page.keyboard.type("{ mol");
    await page.locator(".suggest-widget", { hasText: "moleculesByInchiKey" }).waitFor();
  });

  test("with a revoked key the dialog opens once, and stays closed", async () => {
    const revoked = await server.store.keys.create(await server.store.tenants.ensure("acme"));
    const page = await open(`${server.url}/#/file`);
    await give(page, revoked.key);
    await card(page, "Recent files").getByText("There are none").waitFor();
    await server.store.keys.revoke(revoked.id);
    await button(page.getByRole("dialog"), "Close").click();
    await drop(page, "one.smi", "CCN");
    await card(page, "New file").getByText("needs a valid API key").waitFor();
    expect(await page.getByRole("dialog").count()).toBe(0);
    await button(card(page, "New file"), "Enter a key").click();
    await give(page, key);
    await card(page, "Recent files").getByText("There are none").waitFor();
  });

  (nginxPath ? test : test.skip)(
    "the page works behind nginx, under a path, and no structure reaches its log",
    async () => {
      const proxy = await startProxy(server.url, "/protomer/");
      const page = await open(moleculeLink(`${proxy.url}/protomer`, "NCCCCCN"));
      await give(page, key);
      await card(page, "Forms at pH 7.4").waitFor();
      await button(page, "Draw").click();
      await button(page, "Predict this structure").click();

      await visit(page, "Files");
      await drop(page, "one.smi", "NCCCCCN cadaverine");
      expect((await downloadBy(page, button(page, "Download CSV"))).bytes.toString()).toContain("cadaverine");

      const [graphiql] = await Promise.all([
        page.waitForEvent("popup"),
        page.getByText("Show this query").click(),
      ]);
      await executeUntil(graphiql, "cadaverine");
      expect(proxy.log()).toContain("POST /protomer/graphql");
      expect(proxy.log()).not.toContain("CCCC");
    },
  );
});
