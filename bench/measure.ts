import { setTimeout } from "node:timers/promises";

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function medianOf(runs, measure) {
  const values = [];
  for (let run = 0; run < runs; run++) values.push(await measure(run));
  return median(values);
}

/** The times of `count` keystrokes. Each comes 30 ms after the answer to the one before, as in quick typing. */
export async function typingTimes(keystroke, count) {
  const times = [];
  while (times.length < count) times.push(await setTimeout(30).then(() => timed(keystroke)));
  return times;
}

export const typingTime = async (keystroke, count) => median(await typingTimes(keystroke, count));

export const ms = (value) => `${value.toLocaleString("en-US", { maximumFractionDigits: value < 100 ? 1 : 0 })} ms`;

export const times = (value) => `${value.toFixed(value < 10 ? 2 : 0)}×`;

/** A markdown table, ready for docs/performance.md. */
export function printTable(headings, rows) {
  console.log(
    [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n") + "\n",
  );
}
