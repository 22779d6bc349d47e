import { spawnSync } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { folderWith } from "./scratch";

export const executable = join(__dirname, "../../dist/orchplan.cjs");

/** Pipes are unreliable under Wine, so there the input comes from a file. */
function spawnNode(args, { input, ...options }) {
  if (!process.env.WINEPREFIX || input === undefined) return spawnSync(process.execPath, args, { input, ...options });
  const file = openSync(join(folderWith({ input }), "input"), "r");
  const result = spawnSync(process.execPath, args, { ...options, stdio: [file, "pipe", "pipe"] });
  closeSync(file);
  return result;
}

/** Runs the built command line. `options` are those of `spawnSync`; `env` adds to the environment. */
export function orchplan(args, { env = {}, ...options } = {}) {
  const defaults = { encoding: "utf8", maxBuffer: 2 ** 28, timeout: 100_000, env: { ...process.env, ...env } };
  const { status, stdout, stderr } = spawnNode([executable, ...args], { ...defaults, ...options });
  return { status, stdout, stderr };
}
