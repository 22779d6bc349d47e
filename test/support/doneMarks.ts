import { applyEdits } from "../../server/src/base/text/edit";
import { doneMarkOf, recordOf } from "../../server/src/planner/formats/records";
import { noWorkspace, withoutRefusals } from "../../server/src/planner/formats/workspace";

/** The file as it is with the task's own mark alone, without its parents' or a date. */
export function markDone(analysis, list, task) {
  const record = recordOf(analysis, task);
  const change = doneMarkOf(list, record, withoutRefusals(analysis.options.workspace ?? noWorkspace));
  return "path" in change ? change : { path: record.file.path, text: applyEdits(record.file.text, change) };
}
