// Compares the number of waves with first fit and with a proven minimum.
import { analyze } from "../server/src/planner/analysis";
import { asList, contestedGraph, projectGraph } from "./lists";
import { ms, printTable } from "./measure";

const LISTS = 200;

/** Each wave takes the ready tasks that fit, in source order. */
function firstFit(tasks) {
  const done = new Set();
  let waves = 0;
  for (; done.size < tasks.length; waves++) {
    const held = new Set();
    const wave = tasks.filter(({ id, needs, scope }) => {
      if (done.has(id) || !needs.every((need) => done.has(need)) || scope.some((entry) => held.has(entry)))
        return false;
      for (const entry of scope) held.add(entry);
      return true;
    });
    for (const { id } of wave) done.add(id);
  }
  return waves;
}

const rows = Object.entries({ "project-like": projectGraph, contested: contestedGraph }).flatMap(([name, make]) =>
  [20, 50, 200].map((count) => {
    const results = Array.from({ length: LISTS }, (_, seed) => {
      const tasks = make(count, seed + 1);
      const text = asList(tasks);
      const start = performance.now();
      const { waves, floor } = analyze(text).plans[0].top;
      return { time: performance.now() - start, ours: waves.length, floor, firstFit: firstFit(tasks) };
    });
    const mean = (key) => (results.reduce((sum, result) => sum + result[key], 0) / LISTS).toFixed(2);
    const share = (test) => `${((100 * results.filter(test).length) / LISTS).toFixed(1)}%`;
    return [
      `${count}, ${name}`,
      ...["firstFit", "ours", "floor"].map(mean),
      share(({ ours, floor }) => ours === floor),
      share(({ ours, firstFit }) => ours > firstFit),
      ms(Math.max(...results.map(({ time }) => time))),
    ];
  }),
);
printTable(
  ["Tasks", "First fit", "OrchPlan", "Lower bound", "Proven fewest", "Worse than first fit", "Slowest list"],
  rows,
);
