import { groupBy } from "../../base/collections";
import type { Plan } from "../schedule/plan";
import type { Task } from "../schedule/task";
import type { ParallelMark } from "../formats/model";
import { remove } from "../../base/text/edit";
import type { Token } from "../../base/text/span";
import { quote } from "../../base/text/words";
import type { Report, Rule } from "./rule";

interface Use {
  readonly task: Task;
  readonly mark: ParallelMark;
  readonly file: Token;
}

export const parallelConflict: Rule = {
  code: "parallel_conflict",
  severity: "warning",
  *check(plan) {
    const marked = plan.tasks.filter(({ source, done }) => source.parallelMark && !done);
    for (const group of groupBy(marked, ({ source }) => source.parallelMark?.group).values()) {
      const within = new Set(group);
      // An author who names the other task has thought about their order, in whatever words.
      const areOrdered = (a: Use, b: Use): boolean =>
        a.mark.mentions.has(b.task.claimedId) || plan.graph.path(a.task, b.task, within) !== undefined;
      const latest = new Map<string, Use>();
      for (const task of group) {
        const mark = task.source.parallelMark;
        let found: Report | undefined;
        for (const use of mark?.files.map((file) => ({ task, mark, file })) ?? []) {
          const key = use.file.value.toLowerCase().normalize("NFC");
          const rival = latest.get(key);
          if (!found && rival && rival.task !== task && !areOrdered(use, rival) && !areOrdered(rival, use))
            found = report(plan, use, rival);
          latest.set(key, use);
        }
        if (found) yield found;
      }
    }
  },
};

function report({ list }: Plan, { task, mark, file }: Use, rival: Use): Report {
  return {
    span: file,
    message: `${mark.label} and ${rival.mark.label} are both marked [P] and both edit ${quote(file.value.replace(/^.*(.{79})$/, "…$1"))}, so agents that run them together can overwrite each other. Drop the [P] of ${mark.label}.`,
    task,
    related: [{ span: rival.file, message: `${rival.mark.label} edits it too.` }],
    fixes: () => [
      { title: `Drop the [P] of ${mark.label}`, edits: [remove(mark.span)] },
      {
        title: `Make ${mark.label} depend on ${rival.mark.label}`,
        edits: list.editor?.addDependency(task.source, rival.task.claimedId) ?? [],
      },
    ],
  };
}
