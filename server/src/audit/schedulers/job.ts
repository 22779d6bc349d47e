// What cron, systemd and launchd share: a job is a command line, and it is a task if that starts an agent.
import { findProgram } from "../files";
import type { Machine } from "../machine";
import { originOf } from "../reading/passage";
import type { AgentCall } from "../shell/agentCall";
import { pathIn, variableIn } from "../shell/scope";
import type { Trace } from "../shell/trace";
import { knownText } from "../shell/value";
import { type SchedulerFinding, repairInFile, type RunHistory, type TaskRun, type SavedTask } from "../task";
import type { Inventory } from "./owner";

export interface Job extends Pick<
  SavedTask,
  "owner" | "id" | "lastingKey" | "state" | "at" | "schedule" | "scheduleAt" | "editedAt" | "history"
> {
  readonly name?: string;
  /** The job's own definition, without `prompt` if that is written in it. */
  settings(call: AgentCall): string;
  /** How to change a prompt that is written in the job itself. */
  repairInline?(call: AgentCall): SavedTask["repair"] | undefined;
}

const FAILURE_IN_LOG =
  /^\S*sh: .*(not found|No such file or directory|Permission denied|[Ss]yntax error)|^(\/usr\/bin\/)?env: .*No such file|^(\[[^\]]*\] )?(ERROR|Error|API Error):|^(Not logged in|Invalid API key|Not inside a trusted directory|Credit balance is too low)/;

/** A log shows a failure in its last line, but never a success. */
function runInLog(machine: Machine, log: string | undefined): TaskRun | undefined {
  const facts = log === undefined ? undefined : machine.stat(log);
  if (log === undefined || facts?.kind !== "file") return undefined;
  const line = machine.peek(log, "end").trimEnd().split("\n").at(-1) ?? "";
  return FAILURE_IN_LOG.test(line)
    ? { at: facts.modifiedAt, outcome: "failed", evidence: `${log} ends with: ${line}` }
    : { at: facts.modifiedAt, outcome: "fired", evidence: `${log} was written, which shows no result` };
}

/** The scheduler's own result counts for more than the log, and the log for more than a bare start. */
function withLoggedRun({ history, editedAt }: Job, logged: TaskRun | undefined): RunHistory | undefined {
  if (!logged || history?.runs.some(({ outcome }) => outcome !== "fired")) return history;
  if (!history?.records) return { activeSince: editedAt, ...history, runs: [logged], records: "log" };
  return logged.outcome === "failed" && (logged.at ?? 0) >= (history.runs.at(-1)?.at ?? 0)
    ? { ...history, runs: [logged] }
    : history;
}

/** Why the scheduler cannot start the agent; `unknown` if its PATH is set by something that was not followed. */
function commandFault(machine: Machine, owner: string, { program, scope }: AgentCall): string | undefined {
  const name = knownText(program);
  const searchPath = scope.uncertain ? undefined : variableIn(scope, "PATH");
  const remedy = "Give its full path, or set PATH in the job.";
  if (name === undefined || (!name.includes("/") && searchPath === undefined)) return "unknown";
  const path = name.includes("/") ? pathIn(machine, scope, name) : findProgram(machine, name, searchPath);
  if (path === undefined)
    return name.includes("/")
      ? "unknown"
      : `"${name}" is not on the PATH that ${owner} gives it (${searchPath ?? ""}), so no run starts. ${remedy}`;
  if (!machine.stat(path)?.executable) return `There is no executable at ${path}, so no run starts. Correct the path.`;
  const interpreter = /^#!\s*\/usr\/bin\/env (?:-S )?(node|bun|deno)\b/.exec(machine.peek(path, "start"))?.[1];
  return interpreter && searchPath !== undefined && !findProgram(machine, interpreter, searchPath)
    ? `${path} needs "${interpreter}", which is not on the PATH that ${owner} gives it (${searchPath}), so no run starts. Set PATH in the job.`
    : undefined;
}

function repairOf(machine: Machine, job: Job, call: AgentCall): SavedTask["repair"] {
  const { file } = call.prompt;
  if (!file) return job.repairInline?.(call) ?? "its prompt is part of a command line, and is not a file of its own";
  const shared = /^(SKILL|AGENTS|CLAUDE)\.md$/.test(machine.path.basename(file.file));
  return shared ? `its prompt is ${file.file}, which belongs to a shared workflow` : repairInFile(file);
}

function taskOf(machine: Machine, job: Job, call: AgentCall, id: string): SavedTask {
  const { prompt, scope, launch } = call;
  const fault = commandFault(machine, job.owner, call);
  const schedulerFindings: SchedulerFinding[] =
    fault && fault !== "unknown"
      ? [{ code: "command_missing", at: originOf(call.program.passage), message: fault }]
      : [];
  const edits = [prompt.file?.file, scope.script].flatMap((file) => (file && machine.stat(file)?.modifiedAt) || []);
  const unreadable = !prompt.known && !/\p{L}/u.test(prompt.passage.text);
  return {
    owner: job.owner,
    id,
    lastingKey: job.lastingKey,
    name: job.name ?? machine.path.basename(prompt.file?.file ?? scope.script ?? id),
    state: job.state,
    at: job.at,
    prompt: unreadable ? undefined : prompt.passage,
    lostPromptFile: prompt.lostFile,
    saved: unreadable
      ? { answer: "unknown", evidence: "Its prompt is made only when it runs." }
      : { answer: "yes", evidence: `${job.at.source.file} holds it.` },
    schedule: job.schedule,
    scheduleAt: job.scheduleAt,
    destinations: [call.destination],
    // A scheduler does not pass on the variables of the shell that runs the audit.
    launch: {
      ...launch,
      agentHome:
        launch.agentHome ??
        (scope.uncertain
          ? undefined
          : machine.path.join(variableIn(scope, "HOME") ?? machine.home, `.${launch.agent}`)),
    },
    continuesConversation: call.continuesConversation,
    editedAt: Math.max(job.editedAt ?? 0, ...edits) || undefined,
    history: withLoggedRun(job, runInLog(machine, scope.log)),
    schedulerFindings,
    evidenceLimits: [
      ...(fault === "unknown"
        ? ["Its PATH or program is set at run time, so the agent's executable was not looked for."]
        : []),
      ...(prompt.known ? [] : ["A part of its prompt is made at run time, and was not seen."]),
    ],
    settings: job.settings(call),
    repair: repairOf(machine, job, call),
  };
}

/** Adds a task for each agent that the traced job starts. */
export function addJob(machine: Machine, inventory: Inventory, job: Job, trace: Trace): void {
  for (const program of trace.opaquePrograms)
    inventory.limit(`${job.id} runs ${program}, which seems to start an agent but is not a shell script.`);
  trace.calls.forEach((call, index) => {
    const id = index === 0 ? job.id : `${job.id}.${index + 1}`;
    if (call.hosted) inventory.exclude({ id, reason: "It is hosted: the job only starts a run in a vendor's cloud." });
    else inventory.add(taskOf(machine, job, call, id));
  });
}
