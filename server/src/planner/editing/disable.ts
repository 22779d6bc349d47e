import { type Plan, taskAt } from "../schedule/plan";
import type { Finding, Fix } from "../rules/rule";
import { formatOf } from "../formats";
import { disableComment } from "../formats/select/suppressions";
import { type Edit, insert } from "../../base/text/edit";

/** Fixes that silence a finding's code with a comment: for its task, and for its whole list. */
export function disableFixes(text: string, plan: Plan, { code, span }: Finding): Fix[] {
  const { anchor, tasks } = plan.list;
  if (!formatOf(plan.list).traits.readsDisableComments) return [];
  const task = taskAt(plan, span.start);
  const fix = (subject: string, offset: number): Fix => ({
    title: `Disable ${code} for this ${subject}`,
    edits: [disableAfter(text, offset, code)],
  });
  const standsAbove = anchor.end < (tasks[0]?.span.start ?? 0);
  return [...(task ? [fix("task", task.source.span.start)] : []), ...(standsAbove ? [fix("list", anchor.start)] : [])];
}

/** At the end of the line, where a comment cannot split the list or change what is nested under what. */
function disableAfter(text: string, offset: number, code: string): Edit {
  const rest = /[^\r\n]*/y;
  rest.lastIndex = offset;
  const written = rest.exec(text)?.[0].trimEnd() ?? "";
  const existing = /<!--\s*orchplan-disable(?:[\s,]+\w+)+/i.exec(written);
  if (existing) return insert(offset + existing.index + existing[0].length, ` ${code}`);
  return insert(offset + written.length, ` ${disableComment(code)}`);
}
