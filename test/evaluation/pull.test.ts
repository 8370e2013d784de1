import { createHash } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { DatasetPuller } from "../../src/evaluation/pull.js";
import { jest } from "@jest/globals";
import { readSourceFile } from "../../src/evaluation/source-files.js";
import { startApi } from "../support/api.js";
import { cleanUpLater, describeOnEachDatabase, temporaryFolder } from "../support/databases.js";

const FILE = "name,smiles,pKa,type\nacetic acid,CC(=O)O,4.76,acidic\nmethylamine,CN,10.66,basic\n";
const BODIES = { "/set.csv": FILE, "/changed.csv": FILE.replace("4.76", "4.67") };

const server = createServer(({ url }, response) => {
  if (url === "/cut.csv") {
    response.writeHead(200, { "content-length": 1000 }).write(FILE, () => response.destroy());
  } else response.writeHead(BODIES[url] ? 200 : 404).end(BODIES[url]);
});
beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
cleanUpLater(() => server.close().closeAllConnections());

const setAt = (path) => ({
  name: "sampl6",
  credit: "A laboratory",
  licence: "CC0",
  file: {
    name: "set.csv",
    address: `http://127.0.0.1:${server.address().port}${path}`,
    sha256: createHash("sha256").update(FILE).digest("hex"),
  },
});

test("a download goes through the proxy that the environment names", async () => {
  let requests = 0;
  const proxy = createServer((_request, response) => {
    requests++;
    response.end(FILE);
  }).on("connect", (_request, socket) => {
    requests++;
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(server.address().port, "127.0.0.1")).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  cleanUpLater(() => proxy.close().closeAllConnections());
  const { file } = setAt("/set.csv");

  const environment = jest.replaceProperty(process, "env", {
    HTTP_PROXY: `http://127.0.0.1:${proxy.address().port}`,
  });
  expect(String(await readSourceFile(file).finally(() => environment.restore()))).toBe(FILE);
  expect(requests).toBe(1);
  await readSourceFile(file);
  expect(requests).toBe(1);
});

describeOnEachDatabase("pulling a data set", (provider) => {
  let api;
  beforeAll(async () => (api = await startApi(provider)));
  const pull = (path, folder?) =>
    new DatasetPuller(api.store.datasets, api.predictor.pool, folder).pull(setAt(path));

  test("a set that is not there says how to get it", async () => {
    const { errors } = await api.request('{ evaluate(input: { dataset: "sampl6" }) { rmse } }');
    expect(errors[0].message).toContain("protomer datasets pull sampl6");
  });

  test("a download is stored with its steps and credit, and pulling again replaces it", async () => {
    await pull("/set.csv");
    expect(await pull("/set.csv")).toBe(2);
    expect((await api.query("{ datasets { name size credit licence sources } }")).datasets).toEqual([
      {
        name: "sampl6",
        size: 2,
        credit: "A laboratory",
        licence: "CC0",
        sources: [setAt("/set.csv").file.address],
      },
    ]);
    expect(await api.store.datasets.measurementsOf("sampl6")).toMatchObject([
      { fromCharge: 0 },
      { fromCharge: 1 },
    ]);
  });

  test.each([
    ["/changed.csv", "wrong checksum"],
    ["/absent.csv", "answered 404"],
    ["/cut.csv", "Cannot read"],
  ])("%s is refused, and the stored set stays", async (path, message) => {
    await expect(pull(path)).rejects.toThrow(message);
    expect(await api.store.datasets.measurementsOf("sampl6")).toMatchObject([{ pKa: 4.76 }, { pKa: 10.66 }]);
  });

  test("a copy in a folder stands in for the download, if its checksum is right", async () => {
    const folder = temporaryFolder();
    await expect(pull("/absent.csv", folder)).rejects.toThrow("holds neither set.csv nor absent.csv");
    writeFileSync(join(folder, "set.csv"), BODIES["/changed.csv"]);
    await expect(pull("/absent.csv", folder)).rejects.toThrow("wrong checksum");
    writeFileSync(join(folder, "set.csv"), FILE);
    expect(await pull("/absent.csv", folder)).toBe(2);
  });

  test("a pulled set serves as a library, as it is or as a copy", async () => {
    await api.query('mutation { addDataset(library: "copy", dataset: "sampl6") { size } }');
    for (const library of ["SAMPL6", "copy"]) {
      const { correction } = await api.molecule(
        "CN",
        `correction(library: "${library}") { molecule { macroPKas { value } } }`,
      );
      expect(correction.molecule.macroPKas).toEqual([{ value: expect.closeTo(10.66, 2) }]);
    }
  });
});
