import type { Plan } from "../schedule/plan";
import { isUnknown, type Reference, type Task } from "../schedule/task";
import { nearest } from "../../base/text/nearest";
import { quote, series } from "../../base/text/words";
import { type Fix, idSpan, type Related } from "./rule";

/** Each search reads every id, so a list of nothing but typos gets guesses for its first ones only. */
const SEARCHES = 200;
const MOST_GUESSES = 3;

export interface UnknownReference {
  readonly task: Task;
  readonly reference: Reference;
  /** ` Did you mean "review"?`, or nothing. */
  readonly question: string;
  readonly related: Related[];
  /** The nearest ids, then removal. */
  readonly fixes: () => Fix[];
}

export function* unknownReferences(plan: Plan, key: "dependsOn" | "relatedTo"): Generator<UnknownReference> {
  const { editor } = plan.list;
  const searched = new Map<string, readonly string[]>();
  for (const task of plan.tasks.filter((each) => !each.done && each[key].some(isUnknown))) {
    for (const reference of task[key].filter(isUnknown)) {
      const { token } = reference;
      if (!searched.has(token.value) && searched.size < SEARCHES)
        searched.set(token.value, similarIds(plan, token.value));
      const guesses = (searched.get(token.value) ?? []).filter((id) => id !== task.claimedId).slice(0, MOST_GUESSES);
      yield {
        task,
        reference,
        question: guesses.length > 0 ? ` Did you mean ${series(guesses.map(quote), "or")}?` : "",
        related: guesses
          .flatMap((id) => plan.ids.holdersOf(id).slice(0, 1))
          .map((guess) => ({ span: idSpan(guess), message: `${quote(guess.id)} is defined here.` })),
        fixes: () =>
          editor
            ? [
                ...guesses.map((id) => ({
                  title: `Change to ${quote(id)}`,
                  edits: editor.rewriteId(task.source, token, id),
                })),
                { title: `Remove ${quote(token.value)}`, edits: editor.removeDependencies(task.source, [token]) },
              ]
            : [],
      };
    }
  }
}

function similarIds({ ids, tasks }: Plan, typed: string): readonly string[] {
  const numbered = ids.endingIn(typed);
  if (numbered.length > 0) return numbered;
  const typos = nearest(typed, ids.ids);
  if (typos.length > 0 || typed.length < 3) return typos;
  const isMeant = ({ claimedId, title }: Task): boolean =>
    title.toLowerCase().replace(/\.$/, "") === typed || claimedId.startsWith(typed) || claimedId.endsWith(`-${typed}`);
  return [...new Set(tasks.filter(isMeant).map((task) => task.claimedId))];
}
