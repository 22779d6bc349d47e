import { flatMap } from "../../base/collections";
import { remove } from "../../base/text/edit";
import { quote, series } from "../../base/text/words";
import { likelyPaths } from "../schedule/likelyPaths";
import type { Plan } from "../schedule/plan";
import type { Task } from "../schedule/task";
import { readScopeEntry, type WrittenToken } from "../paths/scopeEntry";
import { holdsKey } from "./joinedKey";
import type { Fix, Rule } from "./rule";
import { replaceScopeEntry } from "./scopeEdits";

const explanations = {
  placeholder: { fact: "leaves open which files are meant", wayOut: "Name the folder or the files that it will edit." },
  words: {
    fact: "has words that are not a path, a glob or a named lock",
    wayOut: "Write only the paths that it will edit, with any remark in parentheses.",
  },
  elsewhere: { fact: "is not a path from this project's root", wayOut: "Write it from the root." },
};

export const unclearScope: Rule = {
  code: "unclear_scope",
  severity: "warning",
  check: (plan) =>
    flatMap(plan.tasks, (task) =>
      flatMap(task.scope.entries, ({ unclear, token }) => {
        if (!unclear || !token || task.done || holdsKey(plan.list, token)) return [];
        const { fact, wayOut } = explanations[unclear];
        const message = `${quote(token.value)} ${fact}, so ${quote(task.id)} could touch any file and must run alone. ${wayOut}`;
        return [{ span: token, message, task, fixes: () => fixesFor(plan, task, token) }];
      }),
    ),
};

function fixesFor({ list, files }: Plan, task: Task, token: WrittenToken): Fix[] {
  const { paths, guesses } = readScopeEntry(token.whole ?? token.value, files);
  const understood = [...paths, ...guesses];
  const offers = understood.length > 0 ? [understood] : likelyPaths(task, files).map((path) => [path]);
  const changes = offers.map((offer) => ({
    title: `Change to ${series(offer.map(quote))}`,
    edits: replaceScopeEntry(list, task, token, offer),
  }));
  const retype = { title: "Clear the entry and type the paths", edits: [{ ...remove(token), cursor: 0 }] };
  return [...changes.filter(({ edits }) => edits.length > 0), ...(list.syntax ? [retype] : [])];
}
