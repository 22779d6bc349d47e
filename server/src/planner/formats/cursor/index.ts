import { type Edit, insert, replace } from "../../../base/text/edit";
import { lineBreakOf } from "../../../base/text/lineEnd";
import { quote } from "../../../base/text/words";
import type { Format } from "../format";
import { frontMatterOf, OPENING } from "../frontMatter";
import { pathsInValues } from "../../paths/mentionedPaths";
import type { TaskState } from "../model";
import { invalidValue, repeatedKey } from "../recordFindings";
import { type RecordFormat, recordList } from "../recordList";
import { fieldOf, isEmpty, tokenOf, type Value } from "../tree";
import { asYaml } from "../writtenList";
import { parseTodos } from "./todos";

const STATES = new Map<string, TaskState>([
  ["pending", "open"],
  ["in_progress", "under-way"],
  ["completed", "done"],
  ["done", "done"],
  ["cancelled", "done"],
  ["canceled", "done"],
]);

const todos: RecordFormat = {
  kind: "cursor",
  listKey: "todos",
  dependencyKey: "dependencies",
  keys: ["content", "status"],
  sample: '"- id: …", with "content" and "status" under it',
  write: asYaml,
  addField: (text, todo, ids) => newField(text, todo, "dependencies", ids.map(asYaml)),

  read(todo, report) {
    const content = tokenOf(fieldOf(todo, "content") ?? todo);
    const [title = "", ...details] = content?.value.split("\n") ?? [];
    const written = tokenOf(fieldOf(todo, "status"));
    const status = written?.value.toLowerCase().replace(/[\s-]+/g, "_") ?? "pending";
    const state = STATES.get(status) ?? "held";
    if (written && state === "held") {
      const message = `${quote(written.value)} is not a status, so the todo is held. Use pending, in_progress, completed or cancelled.`;
      report(invalidValue(written, message));
    }
    return {
      name: content && { ...content, value: title },
      description: details.join("\n").trim() || undefined,
      scope: pathsInValues([content]),
      scopeIsInferred: true,
      state,
      droppedAs: status.startsWith("cancel") ? "cancelled" : undefined,
      heldBecause: state === "held" ? `Its status is ${quote(status)}.` : undefined,
    };
  },
};

/** Cursor's `*.plan.md`. The todos of its front matter are the tasks, and its body is their context. */
export const cursor: Format = {
  kind: todos.kind,
  label: "Cursor",
  globs: ["**/*.plan.md"],
  example: 'front matter with "todos", each with an "id", a "content" and a "status"',
  traits: { isOneChain: true },

  suspects(text, path) {
    const opening = OPENING.exec(text)?.[0];
    if (opening === undefined) return false;
    const [frontMatter = ""] = text.slice(opening.length).split(/^---[ \t]*$/m, 1);
    const signs = /\.plan\.md$/i.test(path) ? [] : [/\bid:/, /\bcontent:/, /\bstatus:/];
    return [/^todos[ \t]*:/im, ...signs].every((sign) => sign.test(frontMatter));
  },

  markDone({ text }, span) {
    const field = frontMatterOf(text)?.fields.get("todos");
    const todo = field && parseTodos(text, field).items?.find(({ start }) => start === span.start);
    const status = fieldOf(todo, "status");
    if (status) return [replace(status, text[status.start - 1] === ":" ? " completed" : "completed")];
    if (todo?.fields?.size) return [newField(text, todo, "status", "completed")];
    const margin = Number(/["']/.test(text.charAt(span.start - 1)));
    const whole = { start: span.start - margin, end: span.end + margin };
    return [replace(whole, `{ content: ${JSON.stringify(todo?.text ?? "")}, status: completed }`)];
  },

  read(text) {
    const frontMatter = frontMatterOf(text);
    const field = frontMatter?.fields.get("todos");
    const value = field && parseTodos(text, field);
    // Cursor also writes `todos: []`. The body is then all that there is, and another reader may know it.
    if (!frontMatter || !field || !value || isEmpty(value)) return [];
    const list = recordList(todos, text, value, { start: field.start, end: field.valueStart });
    const overview = frontMatter.fields.get("overview");
    const paragraphs = [
      overview && text.slice(overview.valueStart, overview.end).replace(/^\s*(?:[|>][-+]?\s|(["'])([^]*)\1$)/, "$2"),
      text.slice(frontMatter.bodyStart),
    ];
    const context = paragraphs
      .flatMap((each) => (each?.trim() ? each.trim().replace(/\r\n?/g, "\n") : []))
      .join("\n\n");
    const hidden = frontMatter.hidden.filter(([key]) => key === "todos").map(([key, each]) => repeatedKey(key, each));
    return [
      {
        ...list,
        context: context || undefined,
        findings: [...hidden, ...(list.findings ?? [])],
        unread: [...(list.unread ?? []), ...(context ? ["the text outside the todos"] : [])],
      },
    ];
  },
};

/** As the todo's last field. A list is written in bullets, as Cursor writes it. */
function newField(text: string, todo: Value, key: string, value: string | readonly string[]): Edit {
  if (text[todo.start] === "{")
    return insert(todo.start + 1, ` ${key}: ${typeof value === "string" ? value : `[${value.join(", ")}]`},`);
  const lineStart = Math.max(text.lastIndexOf("\n", todo.start), text.lastIndexOf("\r", todo.start)) + 1;
  const margin = lineBreakOf(text) + " ".repeat(todo.start - lineStart);
  const written = typeof value === "string" ? ` ${value}` : value.map((entry) => `${margin}  - ${entry}`).join("");
  return insert(todo.start + text.slice(todo.start, todo.end).trimEnd().length, `${margin}${key}:${written}`);
}
