import { enforce } from "../limits";
import { at } from "../../base/text/span";
import { completeFileNames } from "./fileNames";
import { beads } from "./issues/beads";
import { slices } from "./issues/slices";
import { kiro } from "./kiro";
import type { TaskList } from "./model";
import { readSelectLists } from "./select";
import { specKit } from "./specKit";
import { taskMaster } from "./taskMaster";

export const FORMAT_NAMES = "the formats $select, spec-kit, Kiro, Task Master, beads, SLICES.md and plan-N.md";

/** The task lists of a document, in whichever format it has. A marked list always wins. */
export function readLists(text: string, path = ""): TaskList[] {
  const marked = readSelectLists(text);
  if (marked.length > 0) return marked;
  const portablePath = path.replaceAll("\\", "/");
  for (const format of [taskMaster, beads, slices, specKit, kiro]) {
    if (!format.suspects(text, portablePath)) continue;
    enforce("characters", text.length, at(0));
    const lists = format.read(text, portablePath);
    for (const { tasks } of lists) completeFileNames(tasks);
    if (lists.length > 0) return lists;
  }
  return [];
}
