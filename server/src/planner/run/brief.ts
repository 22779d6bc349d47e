import { quote as shellWords } from "shell-quote";
import { largest, unique } from "../../base/collections";
import { waitsForTasks, why } from "../insight/why";
import type { Plan } from "../schedule/plan";
import { type Task, withSubtasks } from "../schedule/task";
import type { Token } from "../../base/text/span";
import { grantorsOf, neighboursOf, ownScope } from "./scopes";

/** A prompt is no place for thousands of lines about other tasks. */
const MOST_OTHERS = 40;

/** Where the worker finds the list again. */
export interface TaskFile {
  /** Relative to the project root. */
  readonly path: string;
  /** From 1. */
  readonly list: number;
}

/** A prompt, in markdown, that tells an agent with no other context all it needs to do one task. */
export function brief(plan: Plan, task: Task, file?: TaskFile): string {
  const { description, location, validation } = task.source;
  const dependencies = task.done ? [] : waitsForTasks(plan, task).map(named);
  const others = neighboursOf(plan, task).map((other) => `${named(other)}: ${scopeLine(other)}`);
  const grantors = grantorsOf(task);
  const canVerify = file !== undefined && grantors.length > 0;
  return (
    [
      `# Task ${code(task.id)}: ${task.title}`,
      !plan.placements.has(task) && `Note: this task is not scheduled. ${why(plan, task).sentence}`,
      description,
      task.parent && `It is part of ${named(task.parent)}.`,
      ...section("Builds on", bullets(capped(dependencies))),
      ...section("Where to look", bullets(valuesOf(location).map(code))),
      ...section("What you may change", ...scopeParagraphs(task, grantors)),
      ...section(
        "What others hold",
        others.length > 0 && "These tasks run at the same time as yours. Leave their files alone.",
        bullets(capped(others)),
      ),
      ...section("Subtasks", ...subtaskParagraphs(plan, task)),
      ...section(
        "Before you finish",
        validation.length > 0 && `These commands must pass:\n\n${fenced(valuesOf(validation))}`,
        canVerify &&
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

function scopeParagraphs(task: Task, grantors: readonly Task[]): Paragraph[] {
  if (grantors.length === 0) return ["The task has no scope. Change only what its goal needs."];
  const included = unique(grantors.flatMap((grantor) => ownScope(grantor).included));
  const excluded = unique([task, ...grantors].flatMap((grantor) => ownScope(grantor).excluded));
  return [
    bullets(included.map(code)),
    excluded.length > 0 && `Except:\n\n${bullets(excluded.map(code))}`,
    "Read anything, but change nothing else. If the work needs another file, stop and say which.",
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

const bullets = (lines: readonly string[]): string => lines.map((line) => `- ${line}`).join("\n");

const capped = (lines: readonly string[]): readonly string[] =>
  lines.length > MOST_OTHERS ? [...lines.slice(0, MOST_OTHERS), `and ${lines.length - MOST_OTHERS} more`] : lines;

/** More backticks than the text has in a row. */
const backticksAround = (text: string, least: number): string =>
  "`".repeat(Math.max(least, largest((text.match(/`+/g) ?? []).map((run) => run.length + 1))));

function code(text: string): string {
  const ticks = backticksAround(text, 1);
  return ticks.length > 1 ? `${ticks} ${text} ${ticks}` : ticks + text + ticks;
}

function fenced(lines: readonly string[]): string {
  const text = lines.join("\n");
  const fence = backticksAround(text, 3);
  return `${fence}sh\n${text}\n${fence}`;
}
