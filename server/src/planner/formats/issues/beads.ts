import { enforce } from "../../limits";
import { at } from "../../../base/text/span";
import { pathsInValues } from "../mentionedPaths";
import type { Format } from "../format";
import { sourceTask, taskList } from "../model";
import { setJsonStatus } from "../ticking";
import { fieldOf, idOf, parseJson, tokenOf, unreadKeys, type Value } from "../tree";
import { workOf } from "./hierarchy";
import { gates, type Issue, type Link, linksOf, priorityOf, wordOf } from "./issue";

const TEXTS = ["description", "design", "acceptance_criteria"];
const READ = ["id", "title", "status", "priority", "issue_type", "dependencies", ...TEXTS];

/** `.beads/issues.jsonl`: one issue to a line. */
export const beads: Format = {
  kind: "beads",
  label: "beads",
  globs: ["**/.beads/{issues,beads}.jsonl"],
  example: "one issue to a line in .beads/issues.jsonl",
  traits: {},
  markDone: setJsonStatus("closed"),

  suspects(text, path) {
    if (/(^|\/)\.beads\/(issues|beads)\.jsonl$/i.test(path)) return true;
    const firstLine = /^\s*\{\s*".*/.exec(text)?.[0] ?? "";
    return new Set(firstLine.match(/"(id|title|status|issue_type)"(?=\s*:)/g)).size > 2;
  },

  read(text) {
    const records: Value[] = [];
    for (const { 0: line, index } of text.matchAll(/\S[^\r\n]*/g)) {
      const record = parseJson(text, { start: index, end: index + line.length });
      if (idOf(fieldOf(record, "id"))) enforce("tasks", records.push(record), at(index));
    }
    const isDeleted = (record: Value): boolean => wordOf(record, "status") === "tombstone";
    const deleted = new Set(records.filter(isDeleted).map((record) => idOf(fieldOf(record, "id"))?.value));
    const kept = records.filter((record) => !isDeleted(record));
    const issues = kept.map((record) =>
      toIssue(
        record,
        linksOf(record).filter(({ target }) => !deleted.has(target?.value)),
      ),
    );
    return [
      taskList({
        kind: "beads",
        span: { start: 0, end: text.length },
        anchor: at(0),
        tasks: workOf(issues, true),
        exactIds: true,
        unread: [...(issues.some(({ isEpic }) => isEpic) ? ["epics"] : []), ...unreadKeys(kept, READ)],
      }),
    ];
  },
};

function toIssue(record: Value, links: readonly Link[]): Issue {
  const id = idOf(fieldOf(record, "id"));
  const title = tokenOf(fieldOf(record, "title"));
  const texts = TEXTS.flatMap((key) => tokenOf(fieldOf(record, key)) ?? []);
  const status = wordOf(record, "status");
  const isToParent = ({ type }: Link): boolean => type === "parent_child";
  return {
    task: sourceTask({
      span: { start: record.start, end: record.end },
      head: title ?? id ?? record,
      id,
      title: title?.value ?? "",
      description: texts.map(({ value }) => value).join("\n\n") || undefined,
      scope: pathsInValues([title, ...texts]),
      scopeIsInferred: true,
      done: status === "closed",
      underWay: status === "in_progress",
      priority: priorityOf(record),
    }),
    isEpic: wordOf(record, "issue_type") === "epic",
    parent: links.find(isToParent)?.target,
    blockers: links.filter(gates).flatMap(({ target }) => target ?? []),
    related: links.filter((link) => !gates(link) && !isToParent(link)).flatMap(({ target }) => target ?? []),
  };
}
