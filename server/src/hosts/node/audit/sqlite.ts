import { readFileSync, statSync } from "node:fs";
// The build for browsers is the one that looks for nothing on the disk.
import initSqlJs from "sql.js/dist/sql-wasm-browser.js";
import wasm from "sql.js/dist/sql-wasm-browser.wasm";
import { LIMITS, type Row } from "../../../audit";
import { once } from "../../../base/memo";
import { Refusal } from "../../../base/refusal";
import { reasonOf } from "../textFile";
import { WAL_HEADER, withLogApplied } from "./wal";

const ATTEMPTS = 3;

const sqlite = once(() => initSqlJs({ wasmBinary: wasm.buffer }));

function bytesOf(path: string): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new Error("it is not a regular file");
  if (stats && stats.size > LIMITS.databaseBytes)
    throw new Error(`it is larger than the limit of ${LIMITS.databaseBytes / 1e6} MB`);
  return stats ? readFileSync(path) : Buffer.alloc(0);
}

/** The app may be writing. Pages that it moves meanwhile are still in the log, unless the log was restarted. */
function snapshot(path: string): Buffer {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const header = bytesOf(`${path}-wal`).subarray(0, WAL_HEADER);
    const database = bytesOf(path);
    const log = bytesOf(`${path}-wal`);
    if (header.equals(log.subarray(0, WAL_HEADER))) return withLogApplied(database, log);
  }
  throw new Error("it keeps changing");
}

export async function readTables(path: string, names: readonly string[]): Promise<Map<string, Row[]>> {
  const { Database } = await sqlite();
  let database;
  try {
    database = new Database(snapshot(path));
    const present = database.exec("SELECT name FROM sqlite_master WHERE type = 'table'")[0]?.values.flat() ?? [];
    const tables = new Map<string, Row[]>();
    for (const name of names.filter((wanted) => present.includes(wanted))) {
      const [{ columns, values } = { columns: [], values: [] }] = database.exec(`SELECT * FROM "${name}"`);
      tables.set(
        name,
        values.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]]))),
      );
    }
    return tables;
  } catch (error) {
    throw new Refusal(`cannot read ${path}: ${reasonOf(error)}`, { cause: error });
  } finally {
    database?.close();
  }
}
