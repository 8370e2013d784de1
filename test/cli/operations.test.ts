import { protomer } from "../support/command.js";
import { storeAt, temporaryDatabase } from "../support/databases.js";

test("help succeeds, and a mistyped command could not run", async () => {
  const url = await temporaryDatabase();
  expect(await protomer(url, ["--help"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("serve"),
  });
  expect(await protomer(url, ["kyes"])).toMatchObject({ status: 2, stderr: expect.stringContaining("keys") });
});

test("a key is printed once, listed without its secret, and revoked by its id", async () => {
  const url = await temporaryDatabase();
  const key = (await protomer(url, ["keys", "create", "--tenant", "acme", "--label", "ELN"])).stdout.trim();
  const { keys } = await storeAt(url);
  const { keyId } = await keys.holderOf(key);
  expect((await protomer(url, ["keys", "revoke", keyId])).status).toBe(0);
  expect(await keys.holderOf(key)).toBeUndefined();
  const { stdout } = await protomer(url, ["keys", "list"]);
  expect(stdout).toMatch(new RegExp(`\n${keyId} +acme +[\\d-]+ +revoked [\\d-]+ +ELN\n$`));
});

test("a tenant's quota is set and listed", async () => {
  const url = await temporaryDatabase();
  await (await storeAt(url)).tenants.ensure("acme");
  expect((await protomer(url, ["tenants", "quota", "acme", "250"])).status).toBe(0);
  expect((await protomer(url, ["tenants", "list"])).stdout).toMatch(
    /\nacme +[\d-]+ +0 +0 +250\nlocal .* none\n/,
  );
});

test("nothing is erased or pruned until the command says what, and confirms an erasure", async () => {
  const url = await temporaryDatabase();
  const { cache, tenants } = await storeAt(url);
  for (const name of ["acme", "rival", "third"]) {
    await cache.write(await tenants.ensure(name), "v1", [{ inchiKey: "K", smiles: "C", payload: "" }]);
  }
  const outcome = async (line) => [(await protomer(url, line.split(" "))).status, await cache.count()];
  expect(await outcome("tenants erase acme")).toEqual([2, 3]);
  expect(await outcome("tenants erase absent --yes")).toEqual([2, 3]);
  expect(await outcome("cache prune")).toEqual([2, 3]);
  expect(await outcome("cache prune --older-than 1")).toEqual([0, 3]);
  expect(await outcome("tenants erase acme --yes")).toEqual([0, 2]);
  expect(await outcome("cache prune --tenant rival")).toEqual([0, 1]);
  expect(await outcome("cache prune --all")).toEqual([0, 0]);
});
