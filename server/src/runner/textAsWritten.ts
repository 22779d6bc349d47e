import { recordOf } from "../planner/formats/records";
import type { SourceMap } from "../planner/formats/sourceMap";
import type { Task } from "../planner/schedule/task";

/**
 * A task's own text, if it says more than its first line and the fields that a brief lists anyway. A task in JSON has
 * no text but its description.
 */
export function textAsWritten(sources: SourceMap, { source, subtasks }: Task): string | undefined {
  const { file, span, text } = recordOf({ sources }, source);
  if (/^\s*[{[]\s*["{]/.test(text) || !/\n\s*\S/.test(text)) return undefined;
  const { head, id, role, agent, scope, location, validation, dependsOn, relatedTo } = source;
  const listed = [head, id, role, agent, ...scope, ...location, ...validation, ...dependsOn, ...relatedTo];
  const known = [...listed.flatMap((token) => token ?? []), ...subtasks.map((subtask) => subtask.source.span)];
  const saysMore = [...text.matchAll(/\S.*/g)].some(({ 0: line, index }) => {
    const start = source.span.start + index;
    return !known.some((each) => each.start <= start + line.length && each.end > start);
  });
  if (!saysMore) return undefined;
  const lineStart = file.text.lastIndexOf("\n", Math.max(span.start - 1, 0)) + 1;
  const lines = file.text.slice(Math.min(lineStart, span.start), span.end).trimEnd().split(/\r?\n/);
  const margin = /^\s*/.exec(lines[0] ?? "")?.[0] ?? "";
  return lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line)).join("\n");
}
