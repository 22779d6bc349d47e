// A finding keeps its id from one audit to the next, so that an editor can tell a new finding from one already told.
import type { TaskFinding } from "../checks/check";
import type { Origin } from "../reading/passage";
import { keyOf, type SavedTask } from "../task";

const textAt = ({ source, start, end }: Origin): string => source.text.slice(start, end);

/** Lines move and messages count the days, so neither is a part of this. */
function identityOf(task: SavedTask, { code, at, node, about, cause }: TaskFinding): string {
  if (cause !== undefined) return cause;
  const holder = node ? [] : [task.lastingKey ?? keyOf(task), textAt(at)];
  return JSON.stringify([code, at.source.file, about, ...holder]);
}

/** A digest, since the words that a finding marks may hold a secret. Equal findings are numbered in order. */
export function findingIdMaker(digest: (text: string) => string): (task: SavedTask, finding: TaskFinding) => string {
  const counts = new Map<string, number>();
  return (task, finding) => {
    const id = `${finding.code}:${digest(identityOf(task, finding))}`;
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    return count === 1 ? id : `${id}~${count}`;
  };
}
