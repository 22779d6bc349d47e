// A saved task's recent runs, as the webview and the exports both show them.
import { plural } from "../base/text/words";
import type { Card, RecentRun } from "../protocol/preview";

type Outcome = RecentRun["outcome"];

/** As many as fit across a card. */
const MOST_RUNS = 12;

/** Strokes in a square of 12 that need no colour: a tick, a cross, a dot and a ring, as in the audit's report. */
export const RUN_MARKS: Record<Outcome, string> = {
  succeeded: "M2 6.5l2.7 2.7L10 3.2",
  failed: "M2.7 2.7l6.6 6.6M9.3 2.7 2.7 9.3",
  fired: "M6 4.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3ZM6 6h0",
  missed: "M6 2.7a3.3 3.3 0 1 0 0 6.6 3.3 3.3 0 0 0 0-6.6Z",
};

const OUTCOMES = Object.keys(RUN_MARKS) as Outcome[];

export const shownRuns = (runs: readonly RecentRun[] = []): readonly RecentRun[] => runs.slice(-MOST_RUNS);

/** The outcomes that a legend must explain. */
export function outcomesOn(cards: readonly Card[]): Outcome[] {
  const used = new Set(cards.flatMap(({ recentRuns }) => shownRuns(recentRuns).map(({ outcome }) => outcome)));
  return OUTCOMES.filter((outcome) => used.has(outcome));
}

/** As in "Last 5 runs: 3 succeeded, 2 missed. Latest: missed." */
export function describeRuns(runs: readonly RecentRun[]): string {
  const outcomes = shownRuns(runs).map(({ outcome }) => outcome);
  const counts = OUTCOMES.flatMap((outcome) => {
    const count = outcomes.filter((each) => each === outcome).length;
    return count === 0 ? [] : `${count} ${outcome}`;
  });
  return `Last ${plural(outcomes.length, "run")}: ${counts.join(", ")}. Latest: ${outcomes.at(-1) ?? "none"}.`;
}
