import { type Plan, taskAt } from "../plan/plan";
import type { Finding, Fix } from "../rules/rule";
import type { Line } from "../sources/markdownLines";
import { disableComment, disabledCodes } from "../sources/select/suppressions";
import { type Edit, insert } from "../text/edit";

/** Fixes that silence a finding's code with a comment: for its task, and for its whole list. */
export function disableFixes(text: string, plan: Plan, { code, span }: Finding): Fix[] {
  const { syntax } = plan.list;
  if (!syntax) return [];
  const task = taskAt(plan, span.start);
  const fix = (subject: string, line: Line): Fix => ({
    title: `Disable ${code} for this ${subject}`,
    edits: [disableOn(text, line, code)],
  });
  return [...(task ? [fix("task", syntax.itemOf(task.source).line)] : []), fix("list", syntax.marker)];
}

/** At the end of a line a comment cannot split the list or change what is nested under what. */
function disableOn(text: string, line: Line, code: string): Edit {
  const written = text.slice(line.start, line.end).trimEnd();
  const existing = line.comments.find((comment) => disabledCodes(comment)?.length);
  if (existing) return insert(line.start + written.lastIndexOf(existing) + existing.length, ` ${code}`);
  return insert(line.start + written.length, ` ${disableComment(code)}`);
}
