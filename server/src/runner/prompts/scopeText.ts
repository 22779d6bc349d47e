// Which files are the task's, and which are its neighbours'.
import { unique } from "../../base/collections";
import { series } from "../../base/text/words";
import { why } from "../../planner/insight/why";
import { type Task, withSubtasks } from "../../planner/schedule/task";
import type { EditRules } from "../editRules";
import { bullets, code, type Paragraph, section } from "../markdown";
import { editRulesOf, neighboursOf, ownScope, tasksAtWorkBeside } from "../scopes";
import { capped, named, type Subject } from "./subject";

export const rulesOf = ({ plan, task, paths, entry, journal }: Subject): EditRules =>
  editRulesOf(plan, task, paths, {
    claims: entry?.dialogue.claims.map(({ path }) => path) ?? [],
    strictScope: journal?.settings.strictScope,
  });

export function scopeSections(subject: Subject): Paragraph[] {
  const { plan, task, entry } = subject;
  // Until a task has begun, its wave is the best guess at who will work beside it.
  const beside = unique([...tasksAtWorkBeside(plan, task), ...(entry?.work ? [] : neighboursOf(plan, task))]);
  return [
    ...section("What you may change", ...scopeParagraphs(rulesOf(subject))),
    ...section(
      "What others hold",
      beside.length > 0 && "These tasks run at the same time as yours. Leave their files alone if you can.",
      bullets(capped(beside.map(withScope))),
    ),
    ...section("Subtasks", ...subtaskParagraphs(subject)),
  ];
}

function scopeParagraphs(rules: EditRules): Paragraph[] {
  const included = unique(rules.grants.flatMap((grant) => grant.included));
  const excluded = unique([...rules.excluded, ...rules.grants.flatMap((grant) => grant.excluded)]);
  const toClaim = rules.strictScope
    ? "If the work needs another file, claim it with a `Needs` line. A person must grant that."
    : "If the work needs another file, change it and claim it with a `Needs` line.";
  const protectedFiles = ["the plan", "CI workflows", "git hooks", "agents' settings", "`.env` files"];
  return [
    included.length === 0 && "The task has no scope. Change only what its goal needs.",
    bullets(unique([...included, ...rules.claims]).map(code)),
    excluded.length > 0 && `Except:\n\n${bullets(excluded.map(code))}`,
    rules.shared.length > 0 &&
      `You may also edit these. Others may too, so keep such edits small:\n\n${bullets(rules.shared.map(code))}`,
    rules.recordFiles.length > 0 &&
      `You may record the task's outcome in ${series(rules.recordFiles.map(code), "or")}.`,
    included.length > 0 &&
      (rules.isEnforced
        ? `Read anything. ${toClaim} A lockfile may change with its manifest. Remove your scratch files.`
        : "That list may be incomplete. You may also change other files that the task needs. If another task holds one, claim it with a `Needs` line."),
    `Unless they are named here, a person must allow any change to ${series([...protectedFiles, ...rules.protectedEntries.map(code)], "or", 20)}.`,
  ];
}

function subtaskParagraphs({ plan, task }: Subject): Paragraph[] {
  const waves = plan.inner.get(task)?.waves ?? [];
  const left = task.subtasks.filter((subtask) => !plan.placements.has(subtask));
  return [
    waves.length > 0 && "Give each to a worker of its own. The subtasks of one wave can run at the same time.",
    ...waves.map((wave, index) => `Wave ${index + 1}:\n\n${bullets(wave.map((placed) => withScope(placed.task)))}`),
    left.length > 0 &&
      `Not scheduled:\n\n${bullets(left.map((each) => `${named(each)}: ${why(plan, each).sentence}`))}`,
  ];
}

function withScope(task: Task): string {
  const entries = unique(withSubtasks(task).flatMap((each) => ownScope(each).included));
  return `${named(task)}: ${entries.map(code).join(", ") || "no scope"}`;
}
