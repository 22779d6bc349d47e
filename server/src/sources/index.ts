import type { TaskList } from "./model";
import { readSelectLists } from "./select";

/** The task lists of a document, in whichever format it has. */
export function readLists(text: string): TaskList[] {
  return readSelectLists(text);
}
