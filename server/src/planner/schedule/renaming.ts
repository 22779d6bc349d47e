import type { Edit } from "../../base/text/edit";
import { defaultId, IdPool, trailingNumber } from "./ids";
import type { Plan } from "./plan";
import type { Task } from "./task";

const FILLER = new Set(
  "a an the and or of to for in on at by with from into as is are be it its this that all new our each every".split(
    " ",
  ),
);
const COMMON_VERBS = new Set("add build create define implement make update write".split(" "));

/** The words of a title that tell it from others. */
export function tellingWords(title: string): string[] {
  const words = (
    title
      .toLowerCase()
      .normalize("NFC")
      .match(/\p{L}[\p{L}\p{M}\p{N}]{0,19}/gu) ?? []
  ).filter((word) => !FILLER.has(word));
  return words.length > 1 && COMMON_VERBS.has(words[0] ?? "") ? words.slice(1) : words;
}

/** "Write the CSV exporter." gives `csv-exporter`. */
export const idFromTitle = (title: string): string => tellingWords(title).slice(0, 2).join("-") || "task";

/** Ids that are new to the plan. An unknown reference counts as taken, or it would start to resolve by chance. */
export const unusedIds = (plan: Plan): IdPool =>
  new IdPool(["none", ...plan.tasks.flatMap((task) => [task.id, ...task.dependsOn.map(({ token }) => token.value)])]);

/** Gives tasks new ids and keeps every reference pointing where it did, default ids of subtasks and aliases included. */
export function renameTasks(plan: Plan, newIds: ReadonlyMap<Task, string>): Edit[] {
  const { editor, syntax } = plan.list;
  if (!editor) return [];
  const ids = new Map<Task, string>();
  const rename = (task: Task, id: string): void => {
    ids.set(task, id);
    (task.promotedSubtasks ?? task.subtasks).forEach((subtask, index) => {
      if (!subtask.source.id && !newIds.has(subtask)) rename(subtask, defaultId(id, index + 1));
    });
  };
  newIds.forEach((id, task) => rename(task, id));

  const definitions = [...newIds].flatMap(([{ source }, id]) =>
    source.id ? editor.rewriteId(source, source.id, id) : (syntax?.editor.setWord(source, "id", id) ?? []),
  );
  const newNumbers = new Set([...ids.values()].map(trailingNumber));
  const references = plan.tasks.flatMap((task) =>
    [...task.dependsOn, ...task.relatedTo].flatMap(({ token, targets, isAlias }) => {
      const [target] = targets;
      if (!target) return [];
      const isRenamed = targets.every((each) => ids.has(each));
      const turnsAmbiguous = isAlias && newNumbers.has(trailingNumber(token.value));
      if (!isRenamed && !turnsAmbiguous) return [];
      return editor.rewriteId(task.source, token, (isRenamed && ids.get(target)) || target.claimedId);
    }),
  );
  return [...definitions, ...references];
}

/** Writes down an id, derived from the title, for each of `tasks`. */
export function addIds(plan: Plan, tasks: readonly Task[]): { ids: string[]; edits: Edit[] } {
  const pool = unusedIds(plan);
  const newIds = new Map(tasks.map((task) => [task, pool.take(idFromTitle(task.source.title))]));
  return { ids: [...newIds.values()], edits: renameTasks(plan, newIds) };
}
