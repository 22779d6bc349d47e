import type { Analysis } from "../../analysis";
import type { Plan } from "../../schedule/plan";
import { agents, keyKinds, roles } from "../../formats/select/keys";
import type { Field, Item } from "../../formats/select/syntax";
import type { SelectSyntax } from "../../formats/select/listSyntax";
import { replace } from "../../../base/text/edit";
import { wordMeanings } from "../meanings";
import { directiveCompletions } from "./directives";
import { entryAt } from "./entry";
import { idCompletions } from "./ids";
import { type Completion, type Cursor, cursorAt, wordAround } from "./item";
import { keyCompletions } from "./keys";
import { labelledCompletions } from "./otherFormats";
import { pathCompletions } from "./paths";
import { listSnippet, taskSnippets } from "./snippets";

/** Nothing in prose, titles or descriptions. Unless `asked`, only what fits the word that is being typed. */
export function completions(analysis: Analysis, offset: number, asked: boolean): Completion[] {
  const cursor = cursorAt(analysis.text, offset, asked);
  if (!cursor) return [];
  const found = candidatesAt(analysis, cursor);
  return asked || isWorthOpening(found, cursor) ? found : [];
}

function candidatesAt(analysis: Analysis, cursor: Cursor): Completion[] {
  const plan = analysis.plans.findLast(({ list }) => !list.syntax || isInItems(list.syntax, cursor));
  if (plan?.list.syntax) return inList(plan, plan.list.syntax, cursor);
  const inOtherFormat = plan ? labelledCompletions(plan, cursor) : [];
  return [...inOtherFormat, ...directiveCompletions(analysis, cursor), ...listSnippet(cursor)];
}

/** Not for a value that is typed in full: Enter comes next, and an open menu would take it. */
function isWorthOpening(found: readonly Completion[], { text, offset }: Cursor): boolean {
  let fits = false;
  for (const { kind, edit, label, filter = label } of found) {
    const [typed, whole] = [text.slice(edit.start, offset).toLowerCase(), filter.toLowerCase()];
    if (kind !== "key" && (whole === typed || whole === `${typed}/`)) return false;
    // `test/api` may be meant as it is, though `test/api.test.ts` begins with it.
    const isWholeWord = /[\p{L}\p{N}]$/u.test(typed) && /^[._-]/.test(whole.slice(typed.length));
    if ((kind === "file" || kind === "folder") && whole.startsWith(typed) && isWholeWord) return false;
    fits ||= whole.startsWith(typed) || (kind === "id" && whole.includes(`-${typed}`));
  }
  return fits;
}

/** An empty line right after the list is where it goes on. */
function isInItems({ items }: SelectSyntax, { text, offset, lineStart, before, after }: Cursor): boolean {
  const [start = Infinity, end = 0] = [items[0]?.line.start, items.at(-1)?.last.end];
  if (offset <= end) return offset >= start;
  return /^[\s>]*$/.test(before + after) && /^\r?\n?$/.test(text.slice(end, lineStart));
}

function inList(plan: Plan, syntax: SelectSyntax, cursor: Cursor): Completion[] {
  const { lineStart, before, offset } = cursor;
  const line = syntax.lines.find(({ start }) => start === lineStart);
  if (line && line.fence !== syntax.items[0]?.line.fence) return [];
  const above = plan.tasks.filter(({ source }) => syntax.itemOf(source).line.start <= lineStart);
  const indent = /^[\s>]*/.exec(before)?.[0].length ?? 0;
  const isUnder = ({ line: { start, textStart } }: Item | Field): boolean => indent > textStart - start;
  const task = above.findLast(({ source }) =>
    line?.text ? lineStart <= syntax.itemOf(source).last.end : isUnder(syntax.itemOf(source)),
  );
  if (!task) return taskSnippets(syntax, cursor);

  const item = syntax.itemOf(task.source);
  const field = item.fields.findLast(
    (each) => each.line.start <= lineStart && (line?.text ? lineStart <= each.last.end : isUnder(each)),
  );
  if (!field) return item.line === line ? taskSnippets(syntax, cursor) : keyCompletions(syntax, item, cursor);
  if (field.line === line && offset <= field.label.name.end) return keyCompletions(syntax, item, cursor, field);
  if (field.key === "subtasks") return field.line === line ? [] : taskSnippets(syntax, cursor);
  if (field.key === "role") return words(roles, field, cursor);
  if (field.key === "agent") return words(agents, field, cursor);

  const kind = keyKinds[field.key];
  const entry = (kind === "ids" || kind === "paths") && entryAt(syntax, field, cursor);
  if (!entry) return [];
  return kind === "ids"
    ? idCompletions(plan, task, entry, field.key === "depends_on")
    : pathCompletions(plan.files, entry, field.key === "scope");
}

function words(choices: readonly string[], field: Field, cursor: Cursor): Completion[] {
  const word = wordAround(cursor);
  const lead = cursor.text.slice(field.label.name.end, word.start);
  if (!/^[*_`\s]*[:：][*_`"'\s]*$/.test(lead) || /[\r\n]/.test(lead)) return [];
  const space = /\s/.test(lead) ? "" : " ";
  return choices.map((label) => ({
    kind: "word",
    label,
    meaning: wordMeanings.get(label),
    edit: replace(word, space + label),
  }));
}
