// A program that makes the write of a large `protomer libraries add`, without the minutes of chemistry before it.
// Its arguments are a database, a library in it, and how many copies of that library's rows to add.
import { LOCAL_TENANT, openStore } from "../../dist/store/index.js";

const [databaseUrl, name, count] = process.argv.slice(2);
const store = await openStore(databaseUrl, { mayBlock: true });
const rows = await store.libraries.measurements(await store.libraries.get(LOCAL_TENANT, name), {});
const { size } = await store.libraries.write(LOCAL_TENANT, name, (_held, nextId) =>
  Promise.resolve(
    Array.from({ length: Number(count) }, (_, n) => ({
      ...rows[n % rows.length],
      id: nextId + n,
      record: nextId + n,
    })),
  ),
);
await store.close();
console.log(size);
