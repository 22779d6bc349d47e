import { formatOf } from "../../formats";
import { type Plan, taskAt } from "../../schedule/plan";
import { contains } from "../../../base/text/span";
import { wordAsEntry } from "./entry";
import { idCompletions } from "./ids";
import type { Completion, Cursor } from "./item";
import { pathCompletions } from "./paths";

// Every format labels its dependencies and files in nearly the same words, in front matter or in markdown.
const DEPENDENCIES = /\b(depends[ _-]?on|dependencies|blocked[ _-]by)\b"?[*_:\s]/i;
const FILES = /^[-*_\s"]*(files([ _-]modified|To[A-Z]\w+)?|modified_files|scope)[*_"]*:/i;
/** After its label a line must hold nothing but a list, so that prose gets no menu. */
const IDS_SO_FAR = /^(?:[*_:\s,["'-]|\band\b|\btasks?\b|[\w.-]*\d[\w.-]*(?![\w.-]))*[\w.-]*$/i;
/** In brackets, or in quotes on a line of its own, an id needs no digit to show that it is one. */
const LIST_SO_FAR = /^\s*[["][\s,"'\w.-]*$/;
const PATH_SO_FAR = /(^[\s*_-]*|[:,[][*_\s]*)["'`]?[^\s,"'`]*$/;
const LOOK_BACK = 4_000;

/** Ids and paths in the files of other tools. */
export function labelledCompletions(plan: Plan, cursor: Cursor): Completion[] {
  const task = taskAt(plan, cursor.offset) ?? taskAt(plan, cursor.lineStart);
  const label = labelLineOf(cursor);
  // Without a word or a quote, Enter is as likely to follow as an entry.
  if (!task || !plan.list.editor || (!cursor.asked && !/[\w/["'`]$/.test(cursor.before))) return [];
  const dependencies = DEPENDENCIES.exec(label);
  const value =
    label === cursor.before ? label.slice((dependencies?.index ?? 0) + (dependencies?.[0].length ?? 0)) : cursor.before;
  if (dependencies && value.length < 200 && (IDS_SO_FAR.test(value) || LIST_SO_FAR.test(value))) {
    const others = task.dependsOn
      .filter(({ token }) => !contains(token, cursor.offset))
      .map(({ token }) => token.value);
    const entry = wordAsEntry(cursor, others, (id) => spellingOf(plan, id, cursor.text));
    return idCompletions(plan, task, entry, true);
  }
  const isInFiles = formatOf(plan.list).traits.scopesAreWritten && FILES.test(label) && PATH_SO_FAR.test(cursor.before);
  return isInFiles ? pathCompletions(plan.files, wordAsEntry(cursor, []), false) : [];
}

/** The cursor's line or, if that is only an entry of a list, the line above the entries. */
function labelLineOf({ text, lineStart, before }: Cursor): string {
  const above = text.slice(Math.max(lineStart - LOOK_BACK, 0), lineStart).split(/\r\n?|\n/);
  const isLabel = (line: string): boolean => DEPENDENCIES.test(line) || FILES.test(line);
  const isEntry = (line: string): boolean => /^\s*([-*+] (?!\[|\*\*)|"[^"]*"?,?\s*$|$)/.test(line) && !isLabel(line);
  if (!before.trim() || !isEntry(before)) return before;
  const label = above.findLast((line) => !isEntry(line)) ?? "";
  return /:[*_\s[]*$/.test(label) ? label : "";
}

/** Ids are compared in lower case, but written as their task writes them. */
function spellingOf({ ids }: Plan, id: string, text: string): string {
  const token = ids.holdersOf(id)[0]?.source.id;
  const written = token && text.slice(token.start, token.end);
  return written?.toLowerCase() === id ? written : id;
}
