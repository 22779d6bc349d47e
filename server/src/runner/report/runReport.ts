// What a report tells, whatever its format. `--format json` prints this. A report gets passed on, so secrets are masked.
import { largest } from "../../base/collections";
import { maskSecrets, maskSecretsInData } from "../../base/text/secrets";
import { isAtWork } from "../../drawing/timeline";
import type { Denial, Usage } from "../../protocol/agents";
import type { Claim, DoneReason, PhaseSpan, RunPhase, RunProgress, RunState, RunTask } from "../../protocol/run";
import { type Concern, concernsOf } from "./concerns";

/** Why it is done or, if it is not, its phase or its state. */
export type TaskOutcome = DoneReason | RunPhase | "waiting" | "ready" | "failed" | "held";

export interface TaskReport {
  readonly id: string;
  readonly title: string;
  readonly outcome: TaskOutcome;
  readonly commit?: string;
  readonly changed: readonly string[];
  /** Its agent's last message. */
  readonly report?: string;
  readonly claims: readonly Claim[];
  readonly denials: readonly Denial[];
  readonly agent?: string;
  readonly attempts: number;
  /** From its start to its end or, if it has none, to the end of its last work. */
  readonly durationMs?: number;
  readonly usage?: Usage;
  readonly spans: readonly PhaseSpan[];
}

export interface RunReport {
  /** The name of the task file. */
  readonly plan: string;
  readonly base?: string;
  readonly check?: string;
  readonly startedAt?: string;
  readonly durationMs?: number;
  readonly finished: boolean;
  readonly progress: RunProgress;
  readonly usage?: Usage;
  readonly longestChain: readonly string[];
  /** The most pressing first. */
  readonly needsALook: readonly Concern[];
  /** In the order of the file, without orchestrators. */
  readonly tasks: readonly TaskReport[];
}

export function runReportOf(state: RunState, now: number): RunReport {
  const workers = state.tasks.filter(({ agent }) => agent === "worker");
  const check = state.settings?.check;
  return {
    plan: state.file.split(/[\\/]/).at(-1) ?? state.file,
    base: state.base,
    check: check ? maskSecrets(check) : undefined,
    startedAt: state.startedAt,
    durationMs: timeSince(state.startedAt, largest(workers.map((task) => endOf(task, now)))),
    finished: state.finished,
    progress: state.progress,
    usage: state.usage,
    longestChain: state.longestChain ?? [],
    needsALook: concernsOf(state).map(({ id, ...words }) => ({ id, ...maskSecretsInData(words) })),
    tasks: workers.map((task) => taskReportOf(task, now)),
  };
}

function taskReportOf(task: RunTask, now: number): TaskReport {
  const { id, title, commit, changed, report, claims = [], denials = [], workedBy, usage } = task;
  return {
    id,
    title,
    outcome: outcomeOf(task),
    commit,
    changed,
    claims: claims.map(({ path, reason }) => ({ path, reason: maskSecrets(reason) })),
    ...maskSecretsInData({ report: report?.trim() ? report.trim() : undefined, denials, agent: workedBy }),
    attempts: task.attempts ?? 0,
    durationMs: timeSince(task.startedAt, endOf(task, now)),
    usage,
    spans: task.spans ?? [],
  };
}

function outcomeOf({ state, phase, doneBecause, commit }: RunTask): TaskOutcome {
  if (state === "done") return doneBecause ?? (commit === undefined ? "file" : "landed");
  return state === "running" ? (phase ?? "working") : state;
}

/** Zero if it never began. A task that waits for a person does not make the run look longer with each day. */
function endOf({ endedAt, spans = [] }: RunTask, now: number): number {
  if (endedAt !== undefined) return Date.parse(endedAt);
  const last = spans.at(-1);
  if (!last) return 0;
  if (last.to !== undefined) return Date.parse(last.to);
  return isAtWork(last.phase) ? now : Date.parse(last.from);
}

const timeSince = (start: string | undefined, end: number): number | undefined =>
  start === undefined || end < Date.parse(start) ? undefined : end - Date.parse(start);
