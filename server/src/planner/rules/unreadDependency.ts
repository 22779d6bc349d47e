import { flatMap } from "../../base/collections";
import { memoized } from "../../base/memo";
import { quote, series } from "../../base/text/words";
import { dependencyPhrases, unreadDependency as namesNoTask } from "../formats/dependencyWords";
import { keyWithoutColon } from "../formats/select/keyWithoutColon";
import { intendedKey, labelOf } from "../formats/select/keys";
import { proseOf } from "../formats/select/syntax";
import { normalizeId } from "../formats/model";
import type { Plan } from "../schedule/plan";
import { mayStartBefore } from "../schedule/precedence";
import type { Task } from "../schedule/task";
import { type ItemContext, type RuleFinding, suspectedItemRule } from "./rule";

const hasPhrase = (_task: Task, { item }: ItemContext): boolean =>
  proseOf(item).some((line) => dependencyPhrases(line).length > 0);

export const unreadDependency = suspectedItemRule(
  "unread_dependency",
  "info",
  hasPhrase,
  (task, { plan, item, syntax: { editor } }) => {
    if (task.done) return undefined;
    const notes = item.notes.filter(({ label }) => !label || !intendedKey(label));
    const lines = proseOf({ pieces: item.pieces, fields: item.fields, notes });
    return flatMap(lines, (line) =>
      dependencyPhrases(line).flatMap((phrase): RuleFinding | [] => {
        if (line !== item.pieces[0] && keyWithoutColon(line, (id) => plan.ids.holdersOf(id).length > 0)) return [];
        const words = phrase.object.value.split(/\s*(?:[,&+]|\band\b)\s*/).filter(Boolean);
        const named = words
          .flatMap((word) => taskNamedBy(word, plan, phrase.isLoose) ?? [])
          .filter((each) => each !== task);
        if (named.length === 0) {
          const isClaim =
            phrase.standsAlone && !phrase.isLoose && (task.dependsOn.length === 0 || labelOf(phrase) !== undefined);
          const { span, message } = namesNoTask(phrase, "depends_on: [its-id]");
          return isClaim ? { span, message } : [];
        }
        const ids = named.filter((target) => mayStartBefore(plan, task, target)).map(({ id }) => id);
        if (ids.length === 0 || (phrase.isLoose && !phrase.standsAlone && !/^(task|step) /i.test(phrase.object.value)))
          return [];
        return {
          span: { start: phrase.start, end: phrase.end },
          // Whoever writes the key means it.
          severity: /^depends\\?_on/i.test(phrase.value) ? "warning" : undefined,
          message: `These words are only text, so ${quote(task.id)} does not wait for ${series(ids.map(quote))}. Add a "depends_on".`,
          fixes: () => [
            {
              title: `Add a dependency on ${series(ids.map(quote))}`,
              edits: editor.addEntries(task.source, "depends_on", ids),
            },
          ],
        };
      }),
    );
  },
);

const topLevelTasks = memoized(({ tasks }: Plan) => tasks.filter(({ parent }) => !parent));

/** "api", "`api`" or "task 2". After a loose word the id must be all that there is, as "needs api keys" names no task. */
function taskNamedBy(words: string, plan: Plan, mustBeWhole: boolean): Task | undefined {
  const [, kind, written = "", more] =
    /^(?:the )?(task |step )?[^\p{L}\p{N}]*([\p{L}\p{N}_.-]*[\p{L}\p{N}])[^\p{L}\p{N}]*(.*)/iu.exec(words) ?? [];
  if (more && mustBeWhole && !kind) return undefined;
  const [holder, another] = plan.ids.holdersOf(normalizeId(written));
  if (holder || !kind) return another ? undefined : holder;
  return /^\d+$/.test(written) ? topLevelTasks(plan)[Number(written) - 1] : undefined;
}
