import { spawnSync } from "node:child_process";
import { join } from "node:path";

export const executable = join(__dirname, "../../dist/orchplan.cjs");

/** Runs the built command line. `options` are those of `spawnSync`; `env` adds to the environment. */
export function orchplan(args, { env = {}, ...options } = {}) {
  const defaults = { encoding: "utf8", maxBuffer: 2 ** 28, timeout: 100_000, env: { ...process.env, ...env } };
  const { status, stdout, stderr } = spawnSync(process.execPath, [executable, ...args], { ...defaults, ...options });
  return { status, stdout, stderr };
}
