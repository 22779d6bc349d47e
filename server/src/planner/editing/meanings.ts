import type { DirectiveName } from "../formats/select/directives";
import type { Key } from "../formats/select/keys";

// The manual, a sentence at a time, for hovers and completion.

export const markerMeaning = "Makes the list under this line a plan: each item is a task, scheduled into waves.";

export const keyMeanings: Record<Key, string> = {
  id: "The name by which other tasks refer to this one. By default t-1, t-2 and so on.",
  title: "What the task is called in the plan. By default the item's text.",
  description: "More about the work, for whoever does it.",
  workstream: "A name for the area that the task belongs to. It does not affect scheduling.",
  role: "What kind of step this is. Among tasks that compete for a wave, contracts and checkpoints go first.",
  parallelism_impact: "A note on what the task frees or holds up. It does not affect scheduling.",
  agent: "Who does the task: a worker, or an orchestrator that hands out subtasks.",
  scope: "The paths, globs or names that the task locks. Tasks whose scopes overlap never share a wave.",
  location: "Paths to look at. They lock nothing.",
  validation: "Commands that prove the work. OrchPlan runs them only under --validate.",
  depends_on: "The ids of the tasks that must finish before this one starts.",
  related_to: "The ids of tasks that are good to have first. This never makes the task wait.",
  subtasks: "An orchestrator's own tasks, which are scheduled into waves inside it.",
};

/** Short enough to stand beside the key in a menu. */
export const keySummaries: Record<Key, string> = {
  id: "its name in references",
  title: "its name in the plan",
  description: "more about the work",
  workstream: "the area it belongs to",
  role: "what kind of step it is",
  parallelism_impact: "what it frees or holds up",
  agent: "worker or orchestrator",
  scope: "the files it locks",
  location: "paths to look at",
  validation: "commands that prove it",
  depends_on: "tasks it waits for",
  related_to: "tasks good to have first",
  subtasks: "an orchestrator's tasks",
};

export const directiveMeanings: Record<DirectiveName, string> = {
  max_tasks: "The most tasks to schedule, in whole waves from the first: a number, or auto for all.",
  cap: "The most tasks in one wave: a number from 1, or auto for no limit.",
  mode: "Accepted for other tools. It has no effect on a list.",
  review: "Whether to give advice: off silences the hints, auto and required leave them on.",
  skip_done: "With true, ticked items count as finished: they are not scheduled, and nothing waits for them.",
  shared: "Files that every task may edit and none locks, such as package.json: a list of paths or globs.",
};

/** Of roles and agents. */
export const wordMeanings: ReadonlyMap<string, string> = new Map([
  ["contract", "Settles an interface that other tasks build on. It goes first among rivals."],
  ["implementation", "Ordinary work."],
  ["integration", "Joins the results of other tasks. It goes after contracts and checkpoints, before the rest."],
  ["checkpoint", "Verifies the work so far. It goes first among rivals."],
  ["worker", "Does the task itself. This is the default."],
  ["orchestrator", "Hands out its subtasks, and holds all their locks."],
]);
