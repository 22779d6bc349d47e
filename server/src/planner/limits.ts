import { Refusal } from "../base/refusal";
import { at, type Span } from "../base/text/span";

/** Each stands well above real use. They bound the time and memory that any document can take. */
export const limits = {
  characters: 10_000_000,
  lines: 500_000,
  commas: 600_000,
  lists: 1_000,
  tasks: 20_000,
  nesting: 100,
  dependencies: 500_000,
  scopeEntryLength: 4_096,
  braceExpansions: 1_000,
  locks: 200_000,
  sliceCharacters: 50_000,
  yamlCharacters: 100_000,
} as const;

const subjects: Record<keyof typeof limits, string> = {
  characters: "characters in one document",
  lines: "lines in one document",
  commas: "commas in one document",
  lists: "lists in one document",
  tasks: "tasks in one document",
  nesting: "levels of subtasks",
  dependencies: "dependencies in one list",
  scopeEntryLength: "characters in one scope entry",
  braceExpansions: "paths from the braces of one scope entry",
  locks: "locked paths in one list",
  sliceCharacters: "characters in one slice",
  yamlCharacters: "characters in one piece of YAML",
};

export class LimitExceeded extends Refusal {
  constructor(
    limit: keyof typeof limits,
    readonly span: Span,
  ) {
    super(`Past the limit of ${limits[limit].toLocaleString("en-US")} ${subjects[limit]}, so nothing is planned.`);
  }
}

export function enforce(limit: keyof typeof limits, amount: number, span: Span): void {
  if (amount > limits[limit]) throw new LimitExceeded(limit, span);
}

/** For a reader that first gathers all that looks like a task. Some of it may only mention one, so there is room for that. */
export const enforceCandidates = (count: number, span: Span): void => enforce("tasks", count - limits.tasks, span);

/**
 * For a document that is about to be read. A reader builds an object for each line and for each entry of a list, many
 * times their size in the text, so these are counted first.
 */
export function enforceSize(text: string): void {
  enforce("characters", text.length, at(0));
  if (text.length <= limits.lines) return;
  enforce("lines", countUpTo(limits.lines + 1, /\r\n?|\n/g, text), at(0));
  enforce("commas", countUpTo(limits.commas + 1, /,/g, text), at(0));
}

function countUpTo(most: number, pattern: RegExp, text: string): number {
  let count = 0;
  while (count < most && pattern.test(text)) count++;
  return count;
}
