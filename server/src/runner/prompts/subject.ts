// What prompts are made from.
import { maskSecrets } from "../../base/text/secrets";
import { shorten } from "../../base/text/words";
import type { SourceMap } from "../../planner/formats/sourceMap";
import type { PlanWorkspace } from "../../planner/formats/workspace";
import type { Plan } from "../../planner/schedule/plan";
import type { Task } from "../../planner/schedule/task";
import type { JournalState, Message, TaskEntry } from "../machine/state";
import { blockQuote, code } from "../markdown";
import type { PlanPaths } from "../scopes";

/** Where the worker finds the list again. */
export interface TaskFile {
  /** Relative to the project root. */
  readonly path: string;
  /** From 1. */
  readonly list: number;
}

/** Without a run, the last four are left out. */
export interface PromptContext {
  readonly sources: SourceMap;
  readonly paths?: PlanPaths;
  readonly workspace?: PlanWorkspace;
  /** The plan as its file states it, in which finished tasks still have their dependants. */
  readonly written?: Plan;
  /** By the task's id. */
  readonly entries?: ReadonlyMap<string, TaskEntry>;
  readonly journal?: JournalState;
  /** What the agent is to hear. By default what it has not heard yet. */
  readonly messages?: readonly Message[];
}

export interface Subject extends PromptContext {
  readonly plan: Plan;
  readonly task: Task;
  /** Absent for a text that is no file. */
  readonly file: TaskFile | undefined;
  readonly entry: TaskEntry | undefined;
}

export const named = ({ id, title }: Pick<Task, "id" | "title">): string =>
  `${code(id)} (${shorten(title.replace(/\.$/, ""), 200)})`;

/** An agent's words, or what a command printed. */
export const quoted = (words: string, length: number): string => blockQuote(shorten(maskSecrets(words), length));

/** A prompt is no place for thousands of lines about other tasks. */
export const capped = (lines: readonly string[], most = 40): readonly string[] =>
  lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more`] : lines;
