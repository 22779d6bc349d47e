// Which stored record belongs to which task, in a plan that people go on editing.
import { groupBy } from "../base/collections";
import type { Task } from "../planner/schedule/task";
import { safeName, type TaskRecord } from "./record";
import { isWorker } from "./scopes";

/** No task inherits another's state. `isDone` says whether the task of a record is finished. */
export function matchRecords(
  tasks: readonly Task[],
  allRecords: readonly TaskRecord[],
  isDone: (record: TaskRecord) => boolean,
): Map<Task, TaskRecord> {
  const records = allRecords.filter(({ isSuperseded }) => !isSuperseded);
  const matches = new Map<Task, TaskRecord>();
  const unmatched = new Set(records);
  const pairUp = (
    keyOfTask: (task: Task) => string | undefined,
    keyOfRecord: (record: TaskRecord) => string | undefined,
  ): void => {
    const candidates = groupBy(unmatched, keyOfRecord);
    for (const [key, [task, twin]] of groupBy(
      tasks.filter((each) => !matches.has(each)),
      keyOfTask,
    )) {
      const [record, rival] = candidates.get(key) ?? [];
      if (key === undefined || !task || twin || !record || rival) continue;
      matches.set(task, record);
      unmatched.delete(record);
    }
  };
  const idAndTitle = ({ id, title }: Task | TaskRecord): string => `${id}\0${title}`;
  pairUp(idAndTitle, idAndTitle);
  // An implied id changes when the list is reordered, and when someone writes one down.
  pairUp(
    ({ title }) => title,
    ({ title, idIsImplied }) => (idIsImplied ? title : undefined),
  );

  const earlier = records.filter(({ isAbsent }) => !isAbsent);
  if (earlier.every(isDone)) return matches;
  // While a run lasts, a task may be reworded. It is another task if much of the list is new, or if ids have shifted.
  const kept = earlier.filter((record) => !unmatched.has(record)).length;
  const isSameList = kept > 0 && earlier.length - kept <= Math.max(1, earlier.length / 4);
  const leftTitles = new Set([...unmatched].map(({ title }) => title));
  const newTitles = new Set(tasks.filter((task) => !matches.has(task)).map(({ title }) => title));
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const isReworded = (record: TaskRecord): boolean => {
    const likeness = shareOfCommonWords(record.title, byId.get(record.id)?.title ?? "");
    // To take a new task for a finished one would drop it silently, so that needs more evidence.
    return isDone(record) ? isSameList && (kept > 1 || likeness >= 1 / 2) : isSameList || likeness >= 2 / 3;
  };
  pairUp(
    ({ id, title, source }) => (source.id && !leftTitles.has(title) ? id : undefined),
    (record) =>
      !record.idIsImplied && !record.isAbsent && !newTitles.has(record.title) && isReworded(record)
        ? record.id
        : undefined,
  );
  return matches;
}

function shareOfCommonWords(first: string, second: string): number {
  const wordsOf = (title: string): Set<string> => new Set(title.toLowerCase().match(/[\p{L}\p{N}]+/gu));
  const [ours, theirs] = [wordsOf(first), wordsOf(second)];
  return [...ours].filter((word) => theirs.has(word)).length / Math.max(ours.size, theirs.size, 1);
}

/**
 * The records to store: one for each task, under its present id and title. Those of vanished tasks stay if they hold
 * anything, since a task that was cut may be pasted back. New records are added to `matches`.
 */
export function recordsInStep(
  tasks: readonly Task[],
  records: readonly TaskRecord[],
  matches: Map<Task, TaskRecord>,
): TaskRecord[] {
  const matched = new Set(matches.values());
  const absent = records.filter((record) => !matched.has(record) && (record.work ?? record.landed ?? record.mark));
  for (const record of absent) record.isAbsent = true;
  const keys = new Set(records.map(({ key }) => key));
  const present = tasks.map((task) => {
    const { id, title } = task;
    const record = matches.get(task) ?? {
      key: safeName(task.source.id ? id : title, (key) => keys.has(key)),
      id,
      title,
    };
    keys.add(record.key);
    matches.set(task, record);
    // An orchestrator has no work of its own, so it never keeps a run from being finished.
    const isDoneInFile = task.done || !isWorker(task) || undefined;
    return Object.assign(record, {
      id,
      title,
      idIsImplied: !task.source.id || undefined,
      isAbsent: undefined,
      isDoneInFile,
    });
  });
  return [...present, ...absent];
}
