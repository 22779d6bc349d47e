import type { Analysis } from "../analysis";
import { why } from "../insight/why";
import { contains, type Span } from "../text/span";
import { waveOf } from "./waveOf";

export interface Hint {
  readonly offset: number;
  readonly label: string;
  readonly tooltip: string;
}

/** After each task's title, where they move no text. */
export function inlayHints({ plans }: Analysis, span: Span, shows: { waves: boolean; defaultIds: boolean }): Hint[] {
  return plans.flatMap((plan) =>
    plan.tasks.flatMap((task) => {
      const line = plan.list.syntax?.itemOf(task.source).lastOfHead;
      const offset = line && line.textStart + line.text.length;
      if (offset === undefined || !contains(span, offset)) return [];
      const hints: Hint[] = [];
      if (shows.defaultIds && !task.source.id)
        hints.push({ offset, label: `id: ${task.id}`, tooltip: "The default id. It changes when the task moves." });
      if (shows.waves) hints.push({ offset, label: waveOf(plan, task), tooltip: why(plan, task).sentence });
      return hints;
    }),
  );
}
