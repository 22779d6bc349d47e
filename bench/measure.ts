import { appendFileSync } from "node:fs";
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

export const times = (value) => `${value.toFixed(value < 10 ? 2 : 1)}×`;

export const megabytes = (value) => `${value.toFixed(value < 10 ? 2 : 0)} MB`;

const asMarkdown = (rows) => rows.map((cells) => `| ${cells.join(" | ")} |\n`).join("");

/** A markdown table, ready for docs/performance.md. */
export function printTable(headings, rows) {
  console.log(asMarkdown([headings, headings.map(() => "---"), ...rows]));
}

const goalRow = (measure, goal, measured, isMet) => [measure, goal, measured, isMet ? "met" : "**missed**"];

/** A row for `printGoals`. `show` writes a value with its unit. */
export const atMost = (measure, limit, value, show) =>
  goalRow(measure, `at most ${show(limit)}`, show(value), value <= limit);

export const atLeast = (measure, limit, value, show) =>
  goalRow(measure, `at least ${show(limit)}`, show(value), value >= limit);

/** `npm run bench` gathers the goals of all benchmarks in a file, and prints them last. */
export function printGoals(...rows) {
  if (process.env.BENCH_GOALS) appendFileSync(process.env.BENCH_GOALS, asMarkdown(rows));
  else printTable(["Measure", "Goal", "Measured", "Result"], rows);
}
