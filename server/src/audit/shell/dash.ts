// Debian's `sh` is dash, and a line that works in a terminal's bash can fail there.
import { findProgram } from "../files";
import type { Machine } from "../machine";
import { originOf } from "../reading/passage";
import type { SchedulerFinding } from "../task";
import type { Command } from "./syntax";

const BASH_ONLY = new Map([
  ["source", '"."'],
  ["pushd", '"cd"'],
]);

/** Whether a shell, named by its path or as `sh`, is dash on this machine. */
export function isDash(machine: Machine, shell: string): boolean {
  const path = shell.includes("/") ? shell : (findProgram(machine, shell, "/usr/bin:/bin") ?? shell);
  return machine.path.basename(machine.realPath(path)) === "dash";
}

/** The finding for a command that dash does not have. A script that goes on with `||` has allowed for that. */
export function missingInDash({ words: [first], followedBy }: Command): SchedulerFinding | undefined {
  const replacement = BASH_ONLY.get(first?.written.text ?? "");
  if (!first || !replacement || followedBy === "||") return undefined;
  const effect = followedBy === "&&" ? "what follows it never starts" : "the job does not get what it sets up";
  return {
    code: "command_missing",
    severity: followedBy === "&&" ? undefined : "warning",
    at: originOf(first.written),
    message: `This line is run by dash, which has no "${first.written.text}", so ${effect}. Write ${replacement}, or have bash run it.`,
  };
}
