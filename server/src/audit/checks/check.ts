import type { Span } from "../../base/text/span";
import type { ResolvedTask } from "../chain/resolvedTask";
import { type ChainNode, wayTo } from "../chain/walk";
import { isNegated, isQuoted, type Sentence } from "../prose/prose";
import { type Origin, originOf } from "../reading/passage";
import type { SavedTask } from "../task";
import type { Code, Severity } from "./codes";

export interface PromptFix {
  readonly title: string;
  /** In the prompt. */
  readonly span: Span;
  readonly text: string;
  /** False for a guess. */
  readonly certain: boolean;
}

/** What a check finds in one task. The report merges those that several tasks share into one `Finding`. */
export interface TaskFinding {
  readonly code: Code;
  readonly at: Origin;
  readonly message: string;
  /** Lower than the code's own when the task may run all the same. */
  readonly severity?: Severity;
  /** The text that has the fault; the task's own record if absent. */
  readonly node?: ChainNode;
  /** What is missing or at fault, if several places can name the same thing. */
  readonly about?: string;
  /** Findings with the same cause are one finding in the report, even when they are in different files. */
  readonly cause?: string;
  readonly destination?: string;
  /** The words of the prompt that have the fault, or lead to it. */
  readonly promptSpan?: Span;
  readonly fix?: PromptFix;
  /** The agent whose opinion it is. Absent for what a rule found. */
  readonly judgedBy?: string;
}

export type Check = (resolved: ResolvedTask) => Iterable<TaskFinding>;

export const inPrompt = (task: SavedTask, span: Span): Pick<TaskFinding, "at" | "promptSpan"> => ({
  at: task.prompt ? originOf(task.prompt, span) : task.at,
  promptSpan: span,
});

/** The place of `span` in the text of `node`. */
export function inNode(task: SavedTask, node: ChainNode, span: Span): Pick<TaskFinding, "at" | "node" | "promptSpan"> {
  if (!node.parent) return inPrompt(task, span);
  return { at: node.passage ? originOf(node.passage, span) : task.at, node, promptSpan: wayTo(node)[1]?.via };
}

export interface Phrase extends Span {
  readonly text: string;
  readonly groups: readonly (string | undefined)[];
  readonly sentence: Sentence;
  /** Where it starts in its sentence. */
  readonly index: number;
}

/** The first match of `pattern` in each sentence. */
export const phrases = (sentences: readonly Sentence[], pattern: RegExp): Phrase[] =>
  sentences.flatMap((sentence) => {
    const match = pattern.exec(sentence.text);
    if (!match) return [];
    const [text, ...groups] = match;
    const start = sentence.start + match.index;
    return [{ text, groups, sentence, index: match.index, start, end: start + text.length }];
  });

/** Neither code, nor a quotation, nor a prohibition. */
export const isSaid = ({ sentence, index }: Phrase): boolean =>
  sentence.fence === undefined && !isQuoted(sentence.text, index) && !isNegated(sentence, index);
