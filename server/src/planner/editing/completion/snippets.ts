import { nth } from "../../../base/collections";
import type { Key, ListKey } from "../../formats/select/keys";
import { everyItem } from "../../formats/select/syntax";
import type { SelectSyntax } from "../../formats/select/listSyntax";
import { replace } from "../../../base/text/edit";
import type { Completion, Cursor } from "./item";

// No placeholder fills a scope or an id: one that was left would pass for a real value.

const LIST = [
  "Use \\$select to plan:",
  "",
  "1. ${1:First task}",
  "   - id: $2",
  "   - scope: [$3]",
  "2. ${4:Second task}",
  "   - id: $5",
  "   - scope: [$6]",
  "   - depends_on: [$0]",
];

/** Outside a list, only a line that begins `$s` shows that one is wanted. */
export function listSnippet({ offset, before, after, asked }: Cursor): Completion[] {
  const [, margin = "", typed, word = ""] = /^([\s>]*)((?:use )?(\$s\w*))$/i.exec(before) ?? [];
  if (!asked || !typed || after.trim() || !"$select".startsWith(word.toLowerCase())) return [];
  return [
    {
      kind: "snippet",
      label: "$select list",
      detail: "A list of two tasks",
      filter: `${typed.slice(0, -word.length)}$select`,
      edit: replace({ start: offset - typed.length, end: offset }, LIST.join(`\n${margin}`)),
    },
  ];
}

/** For a line where a task can begin, in the list's style. */
export function taskSnippets(syntax: SelectSyntax, { offset, lineStart, before, after, asked }: Cursor): Completion[] {
  const [, margin = "", bullet, typed] = /^([\s>]*)((?:[-*+]|\d+[.)]) +)?([a-z]*)$/i.exec(before) ?? [];
  if (!asked || typed === undefined || after.trim()) return [];
  const { style } = syntax.editor;
  const items = everyItem(syntax.items);
  const sibling = items.findLast(({ line }) => line.start < lineStart && style.marginOf(line) === margin);
  const next = sibling?.bullet.mark.replace(/\d+/, (number) => String(Number(number) + 1));
  const mark = bullet ?? `${next ?? "-"} `;

  const model = sibling ?? nth(items, 0);
  const keyBullet = /[^\s>]+ $/.exec(style.keyPrefix(model))?.[0] ?? "";
  const prefix = margin + " ".repeat(mark.length) + keyBullet;
  const subtask = style.rowPrefix(prefix);
  const underSubtask = subtask.replace(/[^\s>]/g, " ") + keyBullet;
  const line = (start: string, key: Key, value: string): string => `\n${start}${style.label(model, key)}${value}`;
  const list = (key: ListKey, stop: string): string =>
    style.valueStyle(key).form === "brackets" ? ` [${stop}]` : ` ${stop}`;
  const snippet = (label: string, detail: string, ...lines: string[]): Completion => ({
    kind: "snippet",
    label,
    detail,
    edit: replace({ start: offset - typed.length, end: offset }, (bullet ? "" : mark) + lines.join("")),
  });
  return [
    snippet(
      "task",
      "A task with an id and a scope",
      "${1:Title}",
      line(prefix, "id", " $2"),
      line(prefix, "scope", list("scope", "$0")),
    ),
    snippet(
      "orchestrator",
      "A task that hands out subtasks",
      "${1:Title}",
      line(prefix, "id", " $2"),
      line(prefix, "agent", " orchestrator"),
      line(prefix, "subtasks", ""),
      `\n${subtask}\${3:Subtask}`,
      line(underSubtask, "id", " $4"),
      line(underSubtask, "scope", list("scope", "$0")),
    ),
  ];
}
