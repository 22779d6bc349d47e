import { findProgram } from "../files";
import type { Machine } from "../machine";
import { originOf } from "../reading/passage";
import { knownText, textValue, type Value } from "../shell/value";
import type { SchedulerFinding } from "../task";

/** systemd and launchd look for a job's own program on a fixed path, and not on the PATH that the job sets. */
export function withFirstProgramFound(
  machine: Machine,
  scheduler: string,
  fixedPath: string,
  command: readonly Value[],
): { command: readonly Value[]; findings: SchedulerFinding[] } {
  const [program, ...args] = command;
  const name = knownText(program);
  if (!program || !name || name.includes("/")) return { command, findings: [] };
  const at = originOf(program.passage);
  const path = findProgram(machine, name, fixedPath);
  if (path !== undefined) return { command: [textValue(path, at), ...args], findings: [] };
  const message = `${scheduler} looks for "${name}" only in ${fixedPath}, whatever PATH the job sets, so no run starts. Give its full path.`;
  return { command, findings: [{ code: "command_missing", at, message }] };
}
