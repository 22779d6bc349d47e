import stringWidth from "string-width";
import { largest } from "../../base/collections";
import { summarize } from "../insight/summary";
import { waitsForTasks, why } from "../insight/why";
import type { Level } from "../schedule/level";
import type { Plan } from "../schedule/plan";
import { printable, shorten } from "../../base/text/words";
import { describeSummary } from "./explanation";

const HEADINGS = ["Wave", "Task", "Title", "Scope", "Waits for"];
const WIDEST_CELL = 44;

/** The plan as a table for a terminal. */
export function planTable(plan: Plan): string {
  plan.graph.enforceEdgeLimit();
  const rowsOf = (level: Level | undefined, outer: string): string[][] =>
    (level?.waves ?? []).flatMap((wave, index) =>
      wave.flatMap(({ task }, position) => {
        const number = `${outer}${index + 1}`;
        const scope = task.scope.entries.map(({ path }) => path).join(", ") || "(none)";
        const waitsFor = waitsForTasks(plan, task)
          .map(({ id }) => id)
          .join(", ");
        const row = [
          position === 0 || outer ? number : "",
          "  ".repeat(task.depth) + task.id,
          task.title,
          scope,
          waitsFor,
        ];
        return [row, ...rowsOf(plan.inner.get(task), `${number}.`)];
      }),
    );
  const rows = [HEADINGS, ...rowsOf(plan.top, "")].map((row) =>
    row.map((cell) => shorten(printable(cell.replaceAll("\t", " ")), WIDEST_CELL)),
  );
  const widths = HEADINGS.map((_, column) => largest(rows.map((row) => widthOf(row[column] ?? ""))));
  const table = rows.map((row) =>
    row
      .map((cell, column) => cell + " ".repeat((widths[column] ?? 0) - widthOf(cell)))
      .join("  ")
      .trimEnd(),
  );
  const omitted = plan.tasks
    .filter((task) => plan.omissions.has(task))
    .map((task) => `  ${task.id}: ${why(plan, task).sentence}`);
  return [
    ...(rows.length > 1 ? [...table, ""] : []),
    ...(omitted.length > 0 ? ["Not scheduled:", ...omitted, ""] : []),
    describeSummary(summarize(plan)),
  ].join("\n");
}

const widthOf = (cell: string): number => (/^[ -~]*$/.test(cell) ? cell.length : stringWidth(cell));
