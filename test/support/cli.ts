import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const executable = join(__dirname, "../../dist/cli.mjs");

const folders = [];
process.on("exit", () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A scratch folder that holds `files`, from path to content. It goes when the tests end. */
export function folderWith(files = {}) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "orchplan-")));
  folders.push(folder);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Runs the built command line. `options` are those of `spawnSync`; `env` adds to the environment. */
export function orchplan(args, { env = {}, ...options } = {}) {
  const defaults = { encoding: "utf8", maxBuffer: 2 ** 28, timeout: 100_000, env: { ...process.env, ...env } };
  const { status, stdout, stderr } = spawnSync(process.execPath, [executable, ...args], { ...defaults, ...options });
  return { status, stdout, stderr };
}
