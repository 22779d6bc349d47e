import assert from "node:assert/strict";
import { timelineOf } from "../../../server/src/drawing/timeline";
import { minutesAgo, runOf, spansOf } from "../../support/runStates";

const NOW = Date.parse(minutesAgo(0));
const done = (start: number, phases: string) => ({ state: "done", ...spansOf(start, phases) });
const extents = (row) => row.bars.map(({ phase, left, width }) => `${phase} ${left}+${width}`);

describe("the timeline", () => {
  it("draws the tasks that have begun, in that order, and a phase that lasts up to now", () => {
    const tasks = {
      late: { state: "running", ...spansOf(5, "preparing 1, working") },
      early: done(10, "working 4, checking 1"),
      never: "waiting",
    };
    const { rows, ticks, phases } = timelineOf(runOf(tasks), NOW);
    assert.deepEqual(rows.map(extents), [
      ["working 0+40", "checking 40+10"],
      ["preparing 50+10", "working 60+40"],
    ]);
    assert.deepEqual(
      ticks.map(({ left, label }) => `${label}@${left}`),
      ["0@0", "2m@20", "4m@40", "6m@60", "8m@80"],
    );
    assert.deepEqual(phases, ["preparing", "working", "checking"]);
  });

  it("does not call the moment after an answer a stop", () => {
    const phasesWith = (stop) => timelineOf(runOf({ a: done(9, `asking 1, stopped ${stop}, working 4`) }), NOW).phases;
    assert.deepEqual(phasesWith(0.01), ["working", "asking"]);
    assert.deepEqual(phasesWith(1), ["working", "asking", "stopped"]);
  });

  it("links the tasks of the longest chain across the rows between them", () => {
    const tasks = { a: done(10, "working 4"), beside: done(9, "working 4"), b: done(5, "working 5") };
    const { rows } = timelineOf(runOf(tasks, { longestChain: ["a", "b"] }), NOW);
    assert.deepEqual(
      rows.map(({ isOnChain, link }) => [isOnChain, link]),
      [
        [true, undefined],
        [false, undefined],
        [true, { left: 40, width: 10, rowsAbove: 2 }],
      ],
    );
  });

  it("draws a night in which nothing worked short, and keeps the true times", () => {
    const { rows, breaks, ticks } = timelineOf(runOf({ a: done(620, "working 10, asking 600, working 10") }), NOW);
    assert.deepEqual(extents(rows[0]), ["working 0+46.3", "asking 46.3+7.41", "working 53.7+46.3"]);
    assert.deepEqual(breaks, [{ left: 46.3, width: 7.41, label: "Nothing was at work for 10h 00m." }]);
    assert.equal(rows[0].bars[1].label, "Asking: 10h 00m");
    assert.equal(ticks.at(-1).label, "10h 15m");
  });

  it("stays on its axis with no time, with no work, and with a clock that went back", () => {
    const states = [done(1, "working 0"), done(5, "stopped 5"), { state: "running", ...spansOf(-5, "working") }];
    for (const task of states) {
      const [{ left, width }] = timelineOf(runOf({ task }), NOW).rows[0].bars;
      assert.ok(left === 0 && width >= 0 && width <= 100, `${left}+${width}`);
    }
  });
});
