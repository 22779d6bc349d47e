// What cron, systemd and launchd share: a job is a command line, and it is a task if that starts an agent.
import type { Machine } from "../machine";
import type { AgentCall } from "../shell/agentCall";
import { variableIn } from "../shell/scope";
import type { Trace } from "../shell/trace";
import {
  type Claim,
  type SchedulerFinding,
  repairInFile,
  type RunHistory,
  type TaskRun,
  type SavedTask,
} from "../task";
import { executableOf, missingProgram, refusedLaunch } from "./launchChecks";
import type { Inventory } from "./owner";

export interface Job extends Pick<
  SavedTask,
  | "owner"
  | "id"
  | "lastingKey"
  | "state"
  | "at"
  | "schedule"
  | "scheduleAt"
  | "editedAt"
  | "history"
  | "schedulerFindings"
> {
  readonly name?: string;
  /** The job's own definition, without `prompt` if that is written in it. */
  settings(call: AgentCall): string;
  /** How to change a prompt that is written in the job itself. */
  repairInline?(call: AgentCall): SavedTask["repair"] | undefined;
}

const FAILURE_IN_LOG =
  /^\S*sh: .*(not found|No such file or directory|Permission denied|[Ss]yntax error)|^(\/usr\/bin\/)?env: .*No such file|^(\[[^\]]*\] )?(ERROR|Error|API Error):|^error: unexpected argument|^(Not logged in|Invalid API key|Not inside a trusted directory|Credit balance is too low)/;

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

/** A service that its scheduler refuses, or a program that is not found, is not tried any further. */
function findingsOf(machine: Machine, job: Job, call: AgentCall): SchedulerFinding[] {
  const own = job.schedulerFindings ?? [];
  if (own.some(isRefusedRecord)) return [...own];
  const isStopped = call.earlierFindings.some(({ severity }) => severity === undefined);
  const missing = isStopped ? [] : missingProgram(machine, job.owner, call);
  return [...own, ...call.earlierFindings, ...missing, ...refusedLaunch(machine, call)];
}

const isRefusedRecord = ({ code, severity }: SchedulerFinding): boolean =>
  code === "task_unreadable" && severity === undefined;

function savedClaim(job: Job, isMadeAtRunTime: boolean): Claim {
  if (job.schedulerFindings?.some(isRefusedRecord))
    return { answer: "no", evidence: "Its scheduler refuses its record." };
  return isMadeAtRunTime
    ? { answer: "unknown", evidence: "Its prompt is made only when it runs." }
    : { answer: "yes", evidence: `${job.at.source.file} holds it.` };
}

function repairOf(machine: Machine, job: Job, call: AgentCall): SavedTask["repair"] {
  const { file } = call.prompt;
  if (!file) return job.repairInline?.(call) ?? "its prompt is part of a command line, and is not a file of its own";
  const shared = /^(SKILL|AGENTS|CLAUDE)\.md$/.test(machine.path.basename(file.file));
  return shared ? `its prompt is ${file.file}, which belongs to a shared workflow` : repairInFile(file);
}

function taskOf(machine: Machine, job: Job, call: AgentCall, id: string): SavedTask {
  const { prompt, scope, launch } = call;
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
    saved: savedClaim(job, unreadable),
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
    schedulerFindings: findingsOf(machine, job, call),
    evidenceLimits: [
      ...(executableOf(machine, call) === undefined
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
