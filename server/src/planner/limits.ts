import { Refusal } from "../base/refusal";
import type { Span } from "../base/text/span";

/** Each stands well above real use. They bound the time and memory that any document can take. */
export const limits = {
  characters: 10_000_000,
  lists: 1_000,
  tasks: 20_000,
  nesting: 100,
  dependencies: 500_000,
  scopeEntryLength: 4_096,
  braceExpansions: 1_000,
  locks: 200_000,
  sliceCharacters: 50_000,
} as const;

const subjects: Record<keyof typeof limits, string> = {
  characters: "characters in one document",
  lists: "lists in one document",
  tasks: "tasks in one document",
  nesting: "levels of subtasks",
  dependencies: "dependencies in one list",
  scopeEntryLength: "characters in one scope entry",
  braceExpansions: "paths from the braces of one scope entry",
  locks: "locked paths in one list",
  sliceCharacters: "characters in one slice",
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
