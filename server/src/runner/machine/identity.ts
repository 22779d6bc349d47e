// Which entry of the journal belongs to which task, in a plan that people go on editing.
import { groupBy } from "../../base/collections";
import type { Task } from "../../planner/schedule/task";
import { safeName } from "../safeName";
import { isWorker } from "../scopes";
import type { RunEvent } from "./events";
import type { JournalState, TaskEntry, TaskName } from "./state";

const isDone = ({ isDoneInFile, phase }: TaskEntry): boolean => isDoneInFile === true || phase.kind === "done";

/** No task inherits another's state. */
export function matchEntries(tasks: readonly Task[], journal: JournalState): Map<Task, TaskEntry> {
  const entries = [...journal.tasks.values()].filter(({ presence }) => presence !== "superseded");
  const matches = new Map<Task, TaskEntry>();
  const unmatched = new Set(entries);
  const pairUp = (
    keyOfTask: (task: Task) => string | undefined,
    keyOfEntry: (entry: TaskEntry) => string | undefined,
  ): void => {
    const candidates = groupBy(unmatched, keyOfEntry);
    const open = tasks.filter((each) => !matches.has(each));
    for (const [key, [task, twin]] of groupBy(open, keyOfTask)) {
      const [entry, rival] = candidates.get(key) ?? [];
      if (key === undefined || !task || twin || !entry || rival) continue;
      matches.set(task, entry);
      unmatched.delete(entry);
    }
  };
  const idAndTitle = ({ id, title }: Task | TaskEntry): string => `${id}\0${title}`;
  pairUp(idAndTitle, idAndTitle);
  // An implied id changes when the list is reordered, and when someone writes one down.
  pairUp(
    ({ title }) => title,
    ({ title, idIsImplied }) => (idIsImplied ? title : undefined),
  );

  const earlier = entries.filter(({ presence }) => presence === "listed");
  if (earlier.every(isDone)) return matches;
  // While a run lasts, a task may be reworded. It is another task if much of the list is new, or if ids have shifted.
  const kept = earlier.filter((entry) => !unmatched.has(entry)).length;
  const isSameList = kept > 0 && earlier.length - kept <= Math.max(1, earlier.length / 4);
  const leftTitles = new Set([...unmatched].map(({ title }) => title));
  const newTitles = new Set(tasks.filter((task) => !matches.has(task)).map(({ title }) => title));
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const isReworded = (entry: TaskEntry): boolean => {
    if (entry.idIsImplied || entry.presence === "absent" || newTitles.has(entry.title)) return false;
    const likeness = shareOfCommonWords(entry.title, byId.get(entry.id)?.title ?? "");
    // To take a new task for a finished one would drop it silently, so that needs more evidence.
    return isDone(entry) ? isSameList && (kept > 1 || likeness >= 1 / 2) : isSameList || likeness >= 2 / 3;
  };
  pairUp(
    ({ id, title, source }) => (source.id && !leftTitles.has(title) ? id : undefined),
    (entry) => (isReworded(entry) ? entry.id : undefined),
  );
  return matches;
}

function shareOfCommonWords(first: string, second: string): number {
  const wordsOf = (title: string): Set<string> => new Set(title.toLowerCase().match(/[\p{L}\p{N}]+/gu));
  const [ours, theirs] = [wordsOf(first), wordsOf(second)];
  return [...ours].filter((word) => theirs.has(word)).length / Math.max(ours.size, theirs.size, 1);
}

/** The event after which every task has an entry under its present id and title. None if that is so already. */
export function planChanges(tasks: readonly Task[], journal: JournalState): RunEvent[] {
  const matches = matchEntries(tasks, journal);
  const keys = new Set(journal.tasks.keys());
  const named = tasks.flatMap((task) => {
    const entry = matches.get(task);
    const name: TaskName = {
      key: entry?.key ?? safeName(task.source.id ? task.id : task.title, (key) => keys.has(key)),
      id: task.id,
      title: task.title,
      idIsImplied: !task.source.id || undefined,
      // An orchestrator has no work of its own, so it never keeps a run from being finished.
      isDoneInFile: task.done || !isWorker(task) || undefined,
    };
    keys.add(name.key);
    return entry?.presence === "listed" && isSameName(entry, name) ? [] : name;
  });
  const matched = new Set(matches.values());
  const gone = [...journal.tasks.values()].filter((entry) => entry.presence === "listed" && !matched.has(entry));
  return named.length + gone.length > 0 ? [{ kind: "planRead", named, gone: gone.map(({ key }) => key) }] : [];
}

const isSameName = (first: TaskName, second: TaskName): boolean =>
  (["id", "title", "idIsImplied", "isDoneInFile"] as const).every((field) => first[field] === second[field]);

export const reopening = (journal: JournalState, { key }: TaskEntry, disregarded: string[]) =>
  ({ kind: "reopened", key, newKey: safeName(key, (each) => journal.tasks.has(each)), disregarded }) as const;
