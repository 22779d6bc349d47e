// The reports of the run commands, as text for a terminal.
import { quote as shellWords } from "shell-quote";
import { largest } from "../base/collections";
import { plural, printable, quote, series, shorten } from "../base/text/words";
import { formatDuration, formatUsage } from "../base/text/amounts";
import { denialsText, landingText, questionText } from "./machine/news";
import type {
  UndoResult,
  RunSettings,
  EndResult,
  FinishResult,
  RunConflict,
  RunProgress,
  RunState,
  RunTask,
  StartResult,
  TaskFailure,
} from "../protocol/run";

const MOST_STRAYS = 10;

const indented = (text: string, margin: string): string => text.replace(/^(?=.)/gm, margin);

export const failureText = ({ text, output }: TaskFailure): string =>
  output ? `${text}\n${indented(output, "  | ")}` : text;

/** The phases of a running task in which nothing runs. */
const AT_REST = { asking: "asking", review: "in review", paused: "paused", stopped: "stopped" };

export function progressText(progress: RunProgress, tasks: readonly RunTask[] = []): string {
  const atRest = Object.entries(AT_REST).map(
    ([phase, words]) => [words, tasks.filter((task) => task.phase === phase).length] as const,
  );
  const counts = [
    ["running", atRest.reduce((running, [, count]) => running - count, progress.running)] as const,
    ...atRest,
    ...(["ready", "waiting", "held", "failed"] as const).map((state) => [state, progress[state]] as const),
  ];
  return [
    `${progress.done} of ${plural(progress.total, "task")} done`,
    ...counts.flatMap(([words, count]) => (count > 0 ? `${count} ${words}` : [])),
  ].join(", ");
}

export function conflictText({ tasks, files }: RunConflict, base = "the base"): string {
  const sides = [...tasks.map(quote), base].slice(0, 2);
  return printable(`${sides.join(" and ")} conflict in ${series(files, "and", 8)}.`);
}

function summaryOf({ state, reason, changed, worktree, commit, title, doneBecause }: RunTask): string {
  if (reason !== undefined) return reason;
  if (doneBecause === "merged") return "merged by hand";
  if (doneBecause === "marked") return "marked as done";
  if (state === "done")
    return commit
      ? `${changed.length > 0 ? plural(changed.length, "file") : "no change"} in ${commit.slice(0, 7)}`
      : "";
  return worktree ? `${plural(changed.length, "changed file")} in ${worktree}` : shorten(title, 80);
}

/** Such as "attempt 2, 4:05, $0.42". Nothing for a task that no agent of a run has had. */
export function effortText({ attempts, startedAt, endedAt, spans, phase, usage }: RunTask, now: number): string {
  if (!attempts || startedAt === undefined) return "";
  const isResting = phase === undefined || phase === "stopped" || phase === "asking" || phase === "review";
  const last = spans?.at(-1);
  const end = isResting ? Date.parse(endedAt ?? last?.to ?? last?.from ?? startedAt) : now;
  return [
    `attempt ${attempts}`,
    formatDuration(end - Date.parse(startedAt)),
    ...(usage ? [formatUsage(usage)] : []),
  ].join(", ");
}

export const activityText = ({ activity }: RunTask): string =>
  activity
    ? `${["says", "other"].includes(activity.kind) ? "" : `${activity.kind} `}${activity.text.trim().split("\n", 1).join("")}`
    : "";

function detailsOf(task: RunTask, now: number): string[] {
  const { state, strays, strayDetails, question, objection, failure, denials, claims = [], log } = task;
  const isTroubled = state === "failed" || question !== undefined;
  const effort = state === "done" ? "" : effortText(task, now);
  return [
    ...strayDetails.slice(0, MOST_STRAYS).map(({ path, text }) => printable(`Outside its scope: ${path}. ${text}`)),
    strays.length > MOST_STRAYS && `And ${strays.length - MOST_STRAYS} more outside its scope.`,
    ...claims.slice(0, MOST_STRAYS).map(({ path, reason }) => printable(`Claimed ${path}${reason && `: ${reason}`}`)),
    claims.length > MOST_STRAYS && `And ${claims.length - MOST_STRAYS} more claims.`,
    task.activity && `Now: ${shorten(activityText(task), 100)}`,
    question && `It ${questionText(question)}`,
    objection !== undefined && `The reviewer says: ${objection}`,
    state === "failed" && failure && causeText(task, failure),
    isTroubled && denials && denialsText(denials),
    log !== undefined && (effort || state === "failed") && `${effort && `On ${effort}. `}Its log is ${log}`,
  ].flatMap((line) => (line ? indented(line, "  ") : []));
}

/** The output of a stray's failure lists the strays, which the rows above it already do. */
const causeText = ({ strays }: RunTask, failure: TaskFailure): string =>
  failure.kind === "stray" && strays.length > 0 ? failure.text : failureText(failure);

export function statusText(state: RunState, now = Date.now()): string {
  const { tasks, base, halt, baseFailure, usage } = state;
  const nameOf = ({ id, parent }: RunTask): string => printable(`${parent ? "  " : ""}${id}`);
  const stageOf = (task: RunTask): string =>
    task.isByHand && task.phase === "working" ? task.state : (task.phase ?? task.state);
  const nameWidth = Math.min(largest(tasks.map((task) => nameOf(task).length)), 30);
  const stageWidth = Math.max(largest(tasks.map((task) => stageOf(task).length)), "running".length);
  const rows = tasks.flatMap((task) => [
    `${nameOf(task).padEnd(nameWidth)}  ${stageOf(task).padEnd(stageWidth)}  ${printable(summaryOf(task))}`.trimEnd(),
    ...detailsOf(task, now),
  ]);
  const used = usage ? ` The agents have used ${formatUsage(usage)}.` : "";
  return [
    ...rows,
    ...state.conflicts.map((conflict) => conflictText(conflict, base)),
    ...(baseFailure && (baseFailure.followsUncheckedWork || !state.finished)
      ? [`${base ?? ""} itself fails. ${failureText(baseFailure)}`]
      : []),
    ...(halt === undefined ? [] : [halt]),
    `${progressText(state.progress, tasks)}${base === undefined ? ". No run has begun." : `. Work lands on ${base}.`}${used}`,
  ].join("\n");
}

/** What a run will start. */
export const settingsText = ({ setup, agent, agentFor = [], reviewer, check }: RunSettings): string[] => [
  `Setup: ${setup || "none"}`,
  `Agent: ${agent || "none"}`,
  ...agentFor.filter(Boolean).map((choice) => `Agent for ${choice.replace("=", ": ")}`),
  ...(reviewer ? [`Reviewer: ${reviewer}`] : []),
  `Check: ${check || "none, so work will land unchecked"}`,
];

/** The commands that the tasks wait for. `file` is the task file as the person named it. */
export function commandsForPerson({ tasks }: RunState, file: readonly string[]): string[] {
  const command = (name: string, ...words: string[]): string =>
    `  ${shellWords(["orchplan", name, ...file, ...words])}`;
  return tasks.flatMap(({ id, phase, question }) => {
    if (phase === "review")
      return [command("diff", id), command("finish", id), `${command("reply", id)} 'WHAT TO CHANGE'`];
    if (!question) return [];
    const paths = question.claims.map(({ path }) => path);
    return [...(paths.length > 0 ? [command("allow", id, ...paths)] : []), `${command("reply", id)} 'YOUR ANSWER'`];
  });
}

export function undoText({ undone, dependants, failure }: UndoResult): string {
  if (failure) return `Nothing was undone. ${failureText(failure)}`;
  if (dependants.length > 0)
    return printable(
      `Nothing was undone, since ${series(dependants.map(quote), "and", 20)} landed on top of it. --with-dependants takes that back too.`,
    );
  return printable(`Reverted and held: ${undone.join(", ")}. "orchplan mark ID open" has a task done again.`);
}

export function startText({ started, failed }: StartResult): string {
  if (started.length + failed.length === 0) return "Nothing can start now.";
  return [
    ...started.map(({ id, worktree }) => printable(`Started ${id} in ${worktree}`)),
    ...failed.map(({ id, failure }) => `${printable(id)} did not start. ${failureText(failure)}`),
  ].join("\n");
}

export function finishText({ id, base, commit, changed, failure }: FinishResult): string {
  if (failure) return `${printable(id)} did not land. ${failureText(failure)}`;
  return printable(landingText(id, base, { reason: changed.length > 0 ? "landed" : "unchanged", commit, changed }));
}

export const endText = ({ kept }: EndResult): string =>
  [
    `The run has ended.${kept.length > 0 ? " This work stays:" : ""}`,
    ...kept.map(({ id, worktree, branch, reason }) =>
      printable(`  ${id}: ${worktree ?? `the branch ${branch ?? ""}`}. ${reason}`),
    ),
  ].join("\n");
