// Whether the agent that a job names can start: it must be found, and must accept its command line and its folder.
import { findProgram, isFolder, repositoryOf } from "../files";
import type { Machine } from "../machine";
import { parseJson } from "../reading/json";
import { originOf } from "../reading/passage";
import { readRecord, UnreadableRecord } from "../reading/record";
import { textAt } from "../reading/values";
import type { AgentCall } from "../shell/agentCall";
import { KNOWN_CODEX_VERSION } from "../shell/codexCommand";
import { pathIn, variableIn } from "../shell/scope";
import { knownText } from "../shell/value";
import type { SchedulerFinding } from "../task";

const searchPathOf = ({ scope }: AgentCall): string | undefined =>
  scope.uncertain ? undefined : variableIn(scope, "PATH");

/** Null if the program is not on the PATH, and undefined if that or its folder is only known at run time. */
export function executableOf(machine: Machine, call: AgentCall): string | null | undefined {
  const [name, searchPath] = [knownText(call.program), searchPathOf(call)];
  if (name?.includes("/")) return pathIn(machine, call.scope, name);
  return name === undefined || searchPath === undefined ? undefined : (findProgram(machine, name, searchPath) ?? null);
}

function whyNotFound(machine: Machine, owner: string, call: AgentCall): string | undefined {
  const [path, searchPath] = [executableOf(machine, call), searchPathOf(call)];
  if (path === undefined) return undefined;
  if (path === null)
    return `"${call.program.passage.text}" is not on the PATH that ${owner} gives it (${searchPath ?? ""}), so no run starts. Give its full path, or set PATH in the job.`;
  if (!machine.stat(path)?.executable) return `There is no executable at ${path}, so no run starts. Correct the path.`;
  const interpreter = /^#!\s*\/usr\/bin\/env (?:-S )?(node|bun|deno)\b/.exec(machine.peek(path, "start"))?.[1];
  return interpreter && searchPath !== undefined && !findProgram(machine, interpreter, searchPath)
    ? `${path} needs "${interpreter}", which is not on the PATH that ${owner} gives it (${searchPath}), so no run starts. Set PATH in the job.`
    : undefined;
}

export function missingProgram(machine: Machine, owner: string, call: AgentCall): SchedulerFinding[] {
  const message = whyNotFound(machine, owner, call);
  return message ? [{ code: "command_missing", at: originOf(call.program.passage), message }] : [];
}

/** An audit starts no agent, so it knows a version only where npm has written it beside the program. */
function codexVersion(machine: Machine, call: AgentCall): string | undefined {
  const path = executableOf(machine, call);
  const manifest = path && machine.path.join(machine.realPath(path), "..", "..", "package.json");
  const record = manifest && machine.stat(manifest) && readRecord(machine, manifest, parseJson);
  if (!record || record instanceof UnreadableRecord) return undefined;
  return textAt(record.value, "name") === "@openai/codex" ? textAt(record.value, "version") : undefined;
}

function rejectedByCodex(machine: Machine, call: AgentCall): SchedulerFinding[] {
  // Codex stops at the first argument that it rejects.
  const [first] = call.rejected;
  if (!first) return [];
  const version = codexVersion(machine, call);
  const certain = version?.startsWith(`${KNOWN_CODEX_VERSION}.`) === true;
  const doubt = `The job's own version ${version ? `is ${version}` : "was not seen"}, and may accept it.`;
  const message = `Codex ${KNOWN_CODEX_VERSION} rejects this command line, so no run starts. ${first.reason}`;
  return [
    {
      code: "launch_refused",
      severity: certain ? undefined : first.isUnknownOption ? "info" : "warning",
      at: originOf(first.argument.passage),
      message: certain ? message : `${message} ${doubt}`,
    },
  ];
}

function outsideRepository(machine: Machine, { needsRepository, destination, program }: AgentCall): SchedulerFinding[] {
  const { folder } = destination;
  if (!needsRepository || folder === undefined || !isFolder(machine, folder) || repositoryOf(machine, folder))
    return [];
  const message = `The job runs in ${folder}, which is in no git repository, so Codex refuses to start. Change to the project's folder first, or add --skip-git-repo-check.`;
  return [{ code: "launch_refused", at: originOf(program.passage), message }];
}

export function refusedLaunch(machine: Machine, call: AgentCall): SchedulerFinding[] {
  if (call.launch.agent === "codex") return [...rejectedByCodex(machine, call), ...outsideRepository(machine, call)];
  return call.rejected.map(({ argument, reason }) => ({
    code: "launch_refused",
    severity: "warning",
    at: originOf(argument.passage),
    message: reason,
  }));
}
