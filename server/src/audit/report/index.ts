import { appendTo } from "../../base/collections";
import { remember } from "../../base/memo";
import { maskSecretsInData } from "../../base/text/secrets";
import { plural, series } from "../../base/text/words";
import { isUsable } from "../agents/agent";
import type { ChainNode } from "../chain/walk";
import { isSerious } from "../checks/codes";
import type { Examination, ExaminedTask } from "../examine";
import type { JudgingSummary } from "../judging/judgement";
import { placeOf } from "../reading/passage";
import { recentRuns } from "../schedule/missedRuns";
import { runsAfter } from "../schedule/schedule";
import { keyOf } from "../task";
import { findingsOf } from "./findings";
import type { AuditReport, TaskReport } from "./model";

const RUNS_SHOWN = 3;

function nextRuns({ machine, task: { schedule, dueAt, state } }: ExaminedTask): string[] {
  if (!schedule || state === "paused") return [];
  const now = machine.now();
  // The rule's own runs would contradict a scheduler that counts from the last run, or in another zone.
  const runs =
    dueAt !== undefined && dueAt > now && Math.abs(dueAt - (schedule.after?.(now) ?? 0)) > 15 * 60_000
      ? [dueAt]
      : runsAfter(schedule, now, RUNS_SHOWN);
  return runs.map((time) => new Date(time).toISOString());
}

function conclusionOf({ findings, claims, task }: ExaminedTask): string {
  const serious = [...new Set(findings.filter(isSerious).map(({ code }) => code))];
  if (serious.length > 0) return `Needs attention: ${series(serious)}.`;
  if (findings.some(({ code }) => code === "run_overdue")) return "No fault found, but recent runs seem to be missing.";
  if (task.owner === "draft") return "No fault found in the draft.";
  if (claims.available.answer !== "yes") return "No fault found, but not all of its chain could be seen.";
  return claims.ran.answer === "yes"
    ? "Healthy: saved, available and seen to have run."
    : "No fault found; no run of this prompt is seen to have succeeded.";
}

function taskReport(examined: ExaminedTask, { ownership }: Examination): TaskReport {
  const { task, chains, claims, judgement } = examined;
  const { launch, schedule } = task;
  const nodes = new Map<string, ChainNode>();
  for (const chain of chains) for (const node of chain.nodes.slice(1)) remember(nodes, node.file, () => node);
  const reached = (kind: ChainNode["kind"]) => [...nodes.values()].filter((node) => node.kind === kind);
  const { file, line } = placeOf(task.at);
  return {
    owner: task.owner,
    id: task.id,
    key: keyOf(task),
    name: task.name,
    state: task.state,
    file,
    line,
    prompt: task.prompt?.text,
    promptFile: task.prompt?.origin(0).source.file,
    schedule: schedule && {
      rule: schedule.rule,
      words: schedule.words,
      timeZone: schedule.timeZone,
      nextRuns: nextRuns(examined),
    },
    recentRuns: recentRuns(task, examined.machine.now()).map(({ at, outcome }) => ({
      at: at === undefined ? undefined : new Date(at).toISOString(),
      outcome,
    })),
    destinations: task.destinations.flatMap(({ folder }) => folder ?? []),
    worktree: launch.worktree === true,
    agent: launch.agent,
    model: launch.model ?? chains[0]?.environment.model,
    effort: launch.effort,
    permissions: [...new Set(chains.map(({ environment }) => environment.permissions))].join("; "),
    instructions: reached("instructions").map(({ file }) => file),
    skills: reached("skill")
      .filter(({ skill }) => skill && isUsable(skill))
      .map((node) => ({
        name: node.label,
        path: node.file,
        sourceOwner: ownership(task, node),
        usedBy: node.parent?.skill?.path,
      })),
    resources: reached("resource").map(({ file }) => file),
    claims: { saved: claims.saved.answer, available: claims.available.answer, ran: claims.ran.answer },
    evidence: { saved: claims.saved.evidence, available: claims.available.evidence, ran: claims.ran.evidence },
    conclusion: conclusionOf(examined),
    notRepairable: typeof task.repair === "string" ? task.repair : undefined,
    judgement: judgement && { agent: judgement.agent, proposal: judgement.proposal },
  };
}

/** A limit that several tasks share is said once. */
function evidenceLimitsOf({ tasks, evidenceLimits }: Examination): string[] {
  const holders = new Map<string, string[]>();
  for (const { task, evidenceLimits: own } of tasks) for (const limit of own) appendTo(holders, limit, task.id);
  const ofAgents = tasks.flatMap(({ chains }) => chains.flatMap(({ environment }) => environment.evidenceLimits));
  return [
    ...new Set([...evidenceLimits, ...ofAgents, ...[...holders].map(([limit, ids]) => `${series(ids)}: ${limit}`)]),
  ];
}

/** Every report and brief is made from this, so this is where secrets are removed. */
export function reportOf(examination: Examination, judging?: JudgingSummary): AuditReport {
  const { machine, request, places, tasks, excluded } = examination;
  return maskSecretsInData({
    scope: {
      auditedAt: new Date(machine.now()).toISOString(),
      home: machine.home,
      timeZone: machine.timeZone,
      requested: request.tasks ?? [],
      examined: places,
    },
    tasks: tasks.map((task) => taskReport(task, examination)),
    findings: findingsOf(examination),
    excluded,
    evidenceLimits: evidenceLimitsOf(examination),
    judging,
  });
}

export function summaryOf({ tasks, findings }: AuditReport): string {
  const kinds = findings.map(({ severity, judgedBy }) =>
    judgedBy ? "opinion" : severity === "info" ? "note" : severity,
  );
  const counts = ["error", "warning", "note", "hint", "opinion"].flatMap((kind) => {
    const count = kinds.filter((each) => each === kind).length;
    return count > 0 ? [plural(count, kind)] : [];
  });
  return `${plural(tasks.length, "saved task")}: ${counts.join(", ") || "no findings"}`;
}
