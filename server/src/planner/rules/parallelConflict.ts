import { appendTo, groupBy } from "../../base/collections";
import { fold, isExclusion } from "../schedule/paths";
import type { Plan } from "../schedule/plan";
import type { Task } from "../schedule/task";
import { isCertainMention } from "../paths/mentionedPaths";
import type { ParallelMark } from "../formats/model";
import { remove } from "../../base/text/edit";
import type { Span, Token } from "../../base/text/span";
import { quote } from "../../base/text/words";
import type { RuleFinding, Rule } from "./rule";

interface Use {
  readonly task: Task;
  readonly mark: ParallelMark;
  readonly path: string;
  readonly span: Span;
}

/** A task is compared with this many earlier editors of a file, which keeps a long chain on one file cheap. */
const MOST_RIVALS = 8;

export const parallelConflict: Rule = {
  code: "parallel_conflict",
  severity: "warning",
  *check(plan) {
    const marked = plan.tasks.filter(({ source, done }) => source.parallelMark && !done);
    for (const group of groupBy(marked, ({ source }) => source.parallelMark?.group).values()) {
      const within = new Set(group);
      // An author who names the other task has thought about their order, in whatever words.
      const waitsFor = ({ task, mark }: Use, other: Use): boolean =>
        mark.mentions.has(other.task.claimedId) ||
        plan.graph.path(task, other.task, task.source.turn ? within : undefined) !== undefined;
      const earlierUses = new Map<string, Use[]>();
      for (const task of group) {
        let found: RuleFinding | undefined;
        for (const use of usesOf(task)) {
          const rivals = found ? [] : (earlierUses.get(fold(use.path))?.slice(-MOST_RIVALS) ?? []);
          const rival = rivals.findLast((each) => each.task !== task && !waitsFor(use, each) && !waitsFor(each, use));
          if (rival) found = findingOf(plan, use, rival);
          appendTo(earlierUses, fold(use.path), use);
        }
        if (found) yield found;
      }
    }
  },
};

/** The files that a task edits beyond doubt: all of a written scope, or those of which its reader is certain. */
function usesOf(task: Task): Use[] {
  const mark = task.source.parallelMark;
  if (!mark) return [];
  const isCertain = (token: Token): boolean => task.scope.origin === "written" || isCertainMention(token);
  return task.scope.entries.flatMap(({ path, token, shared, unclear }) =>
    token && !shared && !unclear && !isExclusion(path) && isCertain(token) ? { task, mark, path, span: token } : [],
  );
}

function findingOf({ list }: Plan, { task, mark, path, span }: Use, rival: Use): RuleFinding {
  const canDropMark = mark.span.end > mark.span.start;
  const dropMark = `Drop the ${mark.wording?.replace(/^marked /, "") ?? "[P]"} of ${mark.label}`;
  const addDependency = `Make ${mark.label} depend on ${rival.mark.label}`;
  const wayOut = canDropMark ? dropMark : list.editor ? addDependency : `Move ${mark.label} to a later wave`;
  return {
    span,
    message: `${mark.label} and ${rival.mark.label} are both ${mark.wording ?? "marked [P]"} and both edit ${quote(path.replace(/^.*(.{79})$/, "…$1"))}, so agents that run them together can overwrite each other. ${wayOut}.`,
    task,
    related: [{ span: rival.span, message: `${rival.mark.label} edits it too.` }],
    fixes: () =>
      [
        { title: dropMark, edits: canDropMark ? [remove(mark.span)] : [] },
        { title: addDependency, edits: list.editor?.addDependency(task.source, rival.task.claimedId) ?? [] },
      ].filter(({ edits }) => edits.length > 0),
  };
}
