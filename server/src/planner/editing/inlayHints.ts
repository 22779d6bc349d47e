import type { Analysis } from "../analysis";
import { why } from "../insight/why";
import { contains, type Span } from "../../base/text/span";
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
      const parts = [
        shows.defaultIds &&
          !task.source.id && { label: `id: ${task.id}`, tooltip: "Its default id changes when it moves." },
        shows.waves && { label: waveOf(plan, task), tooltip: why(plan, task).sentence },
      ].filter((part) => part !== false);
      if (parts.length === 0) return [];
      // Two hints at one place would be drawn run together.
      const label = parts.map((part) => part.label).join(" · ");
      return { offset, label, tooltip: parts.map((part) => part.tooltip).join(" ") };
    }),
  );
}
