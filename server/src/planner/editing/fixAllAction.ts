import { diffWordsWithSpace } from "diff";
import type { Analysis } from "../analysis";
import { type Edit, replace } from "../../base/text/edit";
import type { Action } from "./codeActions";
import { fixAll } from "./fixAll";

/** Comparing takes time that grows with the square of the changes. Past this many, one edit covers them all. */
const MOST_CHANGES = 2_000;

/** What `check --fix` would write, as edits that leave the rest of the text, and so the cursor, where it is. */
export function fixAllAction(analysis: Analysis): Action[] {
  const { analysis: after, fixed } = fixAll(analysis);
  if (fixed === 0) return [];
  const edits = editsBetween(analysis.text, after.text);
  return [{ kind: "source.fixAll.orchplan", title: "Fix all that needs no choice", edits }];
}

function editsBetween(before: string, after: string): Edit[] {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MOST_CHANGES });
  if (!changes) return [replace({ start: 0, end: before.length }, after)];
  const edits: Edit[] = [];
  let offset = 0;
  for (const { added, removed, value } of changes) {
    const end = added ? offset : offset + value.length;
    if (added || removed) {
      const touching = edits.at(-1)?.end === offset ? edits.pop() : undefined;
      edits.push({ start: touching?.start ?? offset, end, text: (touching?.text ?? "") + (added ? value : "") });
    }
    offset = end;
  }
  return edits;
}
