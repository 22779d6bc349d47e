// A person's comments on lines, as the agent reads them.
import { shorten } from "../../../../server/src/base/text/words";

const MOST_QUOTED_LINES = 6;

export interface LineComment {
  /** From the project root. */
  readonly path: string;
  /** It stands on the left side of the diff, where the lines count as they were. */
  readonly isOnOldText: boolean;
  /** From 1. */
  readonly firstLine: number;
  readonly lines: readonly string[];
  readonly text: string;
}

/** Each comment quotes its lines, whose numbers the agent's first edit will change. */
export function replyWith(remark: string, comments: readonly LineComment[]): string {
  const inOrder = comments.toSorted(
    (one, other) => one.path.localeCompare(other.path) || one.firstLine - other.firstLine,
  );
  return [remark.trim(), ...inOrder.map(commentText)].filter(Boolean).join("\n\n");
}

function commentText({ path, isOnOldText, firstLine, lines, text }: LineComment): string {
  const numbers = lines.length > 1 ? `${firstLine}-${firstLine + lines.length - 1}` : firstLine;
  return [
    `${path}:${numbers}${isOnOldText ? ", as it was before your change" : ""}`,
    ...lines.slice(0, MOST_QUOTED_LINES).map((line) => `> ${shorten(line, 200)}`.trimEnd()),
    ...(lines.length > MOST_QUOTED_LINES ? ["> …"] : []),
    text.trim(),
  ].join("\n");
}
