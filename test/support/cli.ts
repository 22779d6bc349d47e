import { spawnSync } from "node:child_process";
import { openSync } from "node:fs";
import { join } from "node:path";
import { folderWith } from "./scratch";

export const executable = join(__dirname, "../../dist/orchplan.cjs");

/** Pipes are unreliable under Wine, so there the input comes from a file. */
const inputFrom = (input) =>
  process.env.WINEPREFIX && input !== undefined
    ? { stdio: [openSync(join(folderWith({ input }), "input"), "r"), "pipe", "pipe"] }
    : { input };

/** Runs the built command line. `options` are those of `spawnSync`; `env` adds to the environment. */
export function orchplan(args, { env = {}, input = undefined, ...options } = {}) {
  const defaults = { encoding: "utf8", maxBuffer: 2 ** 28, timeout: 100_000, env: { ...process.env, ...env } };
  const all = { ...defaults, ...inputFrom(input), ...options };
  const { status, stdout, stderr } = spawnSync(process.execPath, [executable, ...args], all);
  return { status, stdout, stderr };
}
