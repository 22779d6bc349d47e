import { quote as shellWords } from "shell-quote";
import { unique } from "../base/collections";
import type { Token } from "../base/text/span";
import { series } from "../base/text/words";
import type { SourceMap } from "../planner/formats/sourceMap";
import { waitsForTasks, why } from "../planner/insight/why";
import { findTask, type Plan } from "../planner/schedule/plan";
import { type Task, withAncestors, withSubtasks } from "../planner/schedule/task";
import type { EditRules } from "./editRules";
import { bullets, code, fenced } from "./markdown";
import { openWorkOf, type RunRecord, type TaskRecord } from "./record";
import {
  editRulesOf,
  grantorsOf,
  neighboursOf,
  ownScope,
  type PlanPaths,
  tasksAtWorkBeside,
  workersOf,
} from "./scopes";
import type { Standing } from "./standing";
import { textAsWritten } from "./textAsWritten";

/** A prompt is no place for thousands of lines about other tasks. */
const MOST_OTHERS = 40;
const MOST_FILES = 15;

/** Where the worker finds the list again. */
export interface TaskFile {
  /** Relative to the project root. */
  readonly path: string;
  /** From 1. */
  readonly list: number;
}

/** What a run adds to a brief. */
export interface BriefedRun {
  readonly standing: Standing;
  /** The plan as its file states it, in which finished tasks still have their dependants. */
  readonly written: Plan;
  readonly record: RunRecord;
  readonly paths: PlanPaths;
}

export interface BriefContext {
  /** With it, the brief keeps the task's text as it is written. */
  readonly sources?: SourceMap;
  readonly run?: BriefedRun;
}

/** A prompt, in markdown, that tells an agent with no other context all it needs to do one task. */
export function brief(plan: Plan, task: Task, file?: TaskFile, { sources, run }: BriefContext = {}): string {
  const { description, location, validation } = task.source;
  const written = sources && textAsWritten(sources, task);
  const others = (run ? tasksAtWorkBeside(plan, task) : neighboursOf(plan, task)).map(
    (other) => `${named(other)}: ${scopeLine(other)}`,
  );
  const stored = run?.standing.records.get(task.id);
  const work = openWorkOf(stored);
  const rules = editRulesOf(plan, task, run?.paths);
  const checks = unique([...valuesOf(validation), ...(run?.record.check ? [run.record.check] : [])]);
  const canVerify = file !== undefined && grantorsOf(task).length > 0;
  return (
    [
      `# Task ${code(task.id)}: ${task.title}`,
      !work && !plan.placements.has(task) && `Note: this task is not scheduled. ${why(plan, task).sentence}`,
      written === undefined ? description : `The plan says:\n\n${fenced([written], "markdown")}`,
      task.parent && `It is part of ${named(task.parent)}.`,
      work && `Work in ${code(work.worktree)}, a git worktree that this task has to itself.`,
      ...section("The last attempt", ...(work && stored ? attemptParagraphs(stored) : [])),
      ...section("Builds on", bullets(capped(prerequisiteLines(plan, task, run)))),
      ...section("Where to look", bullets(valuesOf(location).map(code))),
      ...section("What you may change", ...scopeParagraphs(rules, run !== undefined)),
      ...section(
        "What others hold",
        others.length > 0 && "These tasks run at the same time as yours. Leave their files alone.",
        bullets(capped(others)),
      ),
      ...section("Subtasks", ...subtaskParagraphs(plan, task)),
      ...section(
        "Before you finish",
        checks.length > 0 && `These commands must pass:\n\n${fenced(checks)}`,
        work
          ? `${code("orchplan verify")} shows whether you stayed in scope. Leave your work in the worktree, committed or not. Do not merge it, push it or edit the plan: OrchPlan lands it on ${code(run?.record.base ?? "")}.`
          : canVerify &&
              `Check that you stayed in scope. If you have committed, add \`--base\` and the branch that you started from.\n\n${fenced([verifyCommand(task, file)])}`,
        "Report what you changed, and anything that you could not do.",
      ),
    ]
      .filter(Boolean)
      .join("\n\n") + "\n"
  );
}

type Paragraph = string | false | undefined;

const section = (heading: string, ...paragraphs: Paragraph[]): Paragraph[] =>
  paragraphs.some(Boolean) ? [`## ${heading}`, ...paragraphs] : [];

function attemptParagraphs({ failure, attempts }: TaskRecord): Paragraph[] {
  const goOn = "Its work is still in the worktree, so go on from there.";
  if (!failure) return [attempts !== undefined && `An earlier attempt may have been interrupted. ${goOn}`];
  return [
    `An earlier attempt did not land. ${goOn}`,
    failure.text,
    failure.output && fenced([failure.output], "text"),
    (failure.kind === "stray" || failure.kind === "empty") &&
      "Only the person who runs the plan may widen a scope or mark a task. If that is needed, stop and say why.",
  ];
}

/** In a run, each comes with the files that it changed. */
function prerequisiteLines(plan: Plan, task: Task, run: BriefedRun | undefined): string[] {
  if (!run) return task.done ? [] : waitsForTasks(plan, task).map(named);
  const { standing, written } = run;
  const twin = findTask(written, task.id) ?? task;
  const declared = withAncestors(twin).flatMap(({ dependsOn }) => dependsOn.flatMap(({ targets }) => targets));
  return unique([...declared, ...(twin.done ? [] : waitsForTasks(written, twin))]).map((other) => {
    const changed = workersOf(other).flatMap(({ id }) => standing.records.get(id)?.landed?.changed ?? []);
    return changed.length > 0
      ? `${named(other)}, which changed ${series(changed.map(code), "and", MOST_FILES)}`
      : named(other);
  });
}

function scopeParagraphs(rules: EditRules, isInRun: boolean): Paragraph[] {
  const included = unique(rules.grants.flatMap((grant) => grant.included));
  const excluded = unique([...rules.excluded, ...rules.grants.flatMap((grant) => grant.excluded)]);
  if (included.length === 0) return ["The task has no scope. Change only what its goal needs."];
  return [
    bullets(included.map(code)),
    excluded.length > 0 && `Except:\n\n${bullets(excluded.map(code))}`,
    rules.shared.length > 0 &&
      `You may also edit these. Others may too, so keep such edits small:\n\n${bullets(rules.shared.map(code))}`,
    rules.recordFiles.length > 0 &&
      `You may record the task's outcome in ${series(rules.recordFiles.map(code), "or")}.`,
    isInRun && !rules.isEnforced
      ? "That list may be incomplete. You may also change other files that the task needs, unless another task holds them."
      : "Read anything, but change nothing else. If the work needs another file, stop and say which.",
  ];
}

function subtaskParagraphs(plan: Plan, task: Task): Paragraph[] {
  const waves = plan.inner.get(task)?.waves ?? [];
  const left = task.subtasks.filter((subtask) => !plan.placements.has(subtask));
  return [
    waves.length > 0 && "Give each to a worker of its own. The subtasks of one wave can run at the same time.",
    ...waves.map(
      (wave, index) => `Wave ${index + 1}:\n\n${bullets(wave.map(({ task }) => `${named(task)}: ${scopeLine(task)}`))}`,
    ),
    left.length > 0 &&
      `Not scheduled:\n\n${bullets(left.map((each) => `${named(each)}: ${why(plan, each).sentence}`))}`,
  ];
}

function verifyCommand({ id }: Task, { path, list }: TaskFile): string {
  // The worker stands in the project root, which need not be the top of its repository.
  const flags = ["--root", ".", ...(list > 1 ? ["--list", String(list)] : [])];
  const looksLikeFlag = id.startsWith("-") || path.startsWith("-");
  return shellWords(["orchplan", "verify", ...flags, ...(looksLikeFlag ? ["--"] : []), path, id]);
}

const scopeLine = (task: Task): string =>
  unique(withSubtasks(task).flatMap((each) => ownScope(each).included))
    .map(code)
    .join(", ") || "no scope";

const named = ({ id, title }: Task): string => `${code(id)} (${title.replace(/\.$/, "")})`;

const valuesOf = (tokens: readonly Token[]): string[] => tokens.map(({ value }) => value);

const capped = (lines: readonly string[]): readonly string[] =>
  lines.length > MOST_OTHERS ? [...lines.slice(0, MOST_OTHERS), `and ${lines.length - MOST_OTHERS} more`] : lines;
