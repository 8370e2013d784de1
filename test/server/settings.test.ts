import { readSettings } from "../../src/server/settings.js";

test("by default the server is on loopback, without other origins, and without keys until one is made", () => {
  expect(readSettings({ PORT: "", HOST: "x86_64-conda-linux-gnu" })).toMatchObject({
    host: "127.0.0.1",
    port: 4000,
    requireKeys: "once made",
    allowedOrigins: [],
  });
});

test.each(["0.0.0.0", "::", "192.0.2.1"])("listening on %s needs keys, whatever else is set", (host) => {
  expect(readSettings({ PROTOMER_HOST: host }).requireKeys).toBe(true);
  expect(() => readSettings({ PROTOMER_HOST: host, PROTOMER_REQUIRE_KEYS: "false" })).toThrow("not loopback");
});

test("every wrong variable is named at once", () => {
  const wrong = {
    PORT: "80a",
    PROTOMER_REQUIRE_KEYS: "maybe",
    PROTOMER_ALLOWED_ORIGINS: "*",
    PROTOMER_MAX_COST: "0",
  };
  expect(() => readSettings(wrong)).toThrow(
    [
      'PORT must be a whole number from 0 to 65535, but is "80a".',
      'PROTOMER_REQUIRE_KEYS must be true or false, but is "maybe".',
      "PROTOMER_ALLOWED_ORIGINS must be a list of origins such as https://app.example.org,http://localhost:5173, " +
        'with no paths or wildcards, but is "*".',
      'PROTOMER_MAX_COST must be a whole number from 1 to 1000000000, but is "0".',
    ].join("\n"),
  );
});
