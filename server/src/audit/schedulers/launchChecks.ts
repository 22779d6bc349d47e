// Whether the agent that a job names can start: it must be found, and must accept its command line and its folder.
import { findProgram, isFolder, repositoryOf } from "../files";
import type { Machine } from "../machine";
import { parseJson } from "../reading/json";
import { originOf } from "../reading/passage";
import { readRecord, UnreadableRecord } from "../reading/record";
import { textAt } from "../reading/values";
import type { AgentCall } from "../shell/agentCall";
import { KNOWN_CLAUDE_VERSION } from "../shell/claudeCommand";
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

const AGENT_PACKAGES = {
  codex: { title: "Codex", name: "@openai/codex", knownVersion: KNOWN_CODEX_VERSION },
  claude: { title: "Claude", name: "@anthropic-ai/claude-code", knownVersion: KNOWN_CLAUDE_VERSION },
};

/** An audit starts no agent, so it knows a version only from npm's manifest, or from the path that an installer chose. */
function versionOf(machine: Machine, call: AgentCall, packageName: string): string | undefined {
  const executable = executableOf(machine, call);
  if (!executable) return undefined;
  const path = machine.realPath(executable);
  const manifest = machine.path.join(path, "..", "..", "package.json");
  const record = machine.stat(manifest) && readRecord(machine, manifest, parseJson);
  const fields = record instanceof UnreadableRecord ? undefined : record?.value;
  return textAt(fields, "name") === packageName
    ? textAt(fields, "version")
    : /[\\/]claude[\\/]versions[\\/]([\d.]+)$/.exec(path)?.[1];
}

function rejectedArguments(machine: Machine, call: AgentCall): SchedulerFinding[] {
  // An agent stops at the first argument that it rejects, but a doubtful one must not hide a sure one.
  const first = call.rejected.find(({ isUnknownOption }) => !isUnknownOption) ?? call.rejected[0];
  if (!first) return [];
  const isCodex = call.launch.agent === "codex";
  const { title, name, knownVersion } = AGENT_PACKAGES[isCodex ? "codex" : "claude"];
  const version = versionOf(machine, call, name);
  const isKnownVersion = `${version ?? ""}.`.startsWith(`${knownVersion}.`);
  // Claude has options that it does not list.
  const mayBeUnlisted = first.isUnknownOption && !isCodex;
  const verdict = mayBeUnlisted ? "may reject this command line, and then" : "rejects this command line, so";
  const doubt = ` The job's own version ${version ? `is ${version}` : "was not seen"}, and may accept it.`;
  return [
    {
      code: "launch_refused",
      severity: isKnownVersion && !mayBeUnlisted ? undefined : first.isUnknownOption ? "info" : "warning",
      at: originOf(first.argument.passage),
      message: `${title} ${knownVersion} ${verdict} no run starts. ${first.reason}${isKnownVersion ? "" : doubt}`,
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

export const refusedLaunch = (machine: Machine, call: AgentCall): SchedulerFinding[] => [
  ...rejectedArguments(machine, call),
  ...outsideRepository(machine, call),
];
