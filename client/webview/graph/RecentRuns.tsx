import { describeRuns, RUN_MARKS, shownRuns } from "../../../server/src/drawing/recentRuns";
import type { RecentRun } from "../../../server/src/protocol/preview";

export const RunMark = ({ outcome, when }: Pick<RecentRun, "outcome"> & Partial<RecentRun>) => (
  <svg class={`run-mark ${outcome}`} viewBox="0 0 12 12" aria-hidden="true">
    {when !== undefined && <title>{`${when}: ${outcome}`}</title>}
    <rect width="12" height="12" />
    <path d={RUN_MARKS[outcome]} />
  </svg>
);

export const RecentRuns = ({ runs }: { runs: readonly RecentRun[] }) => (
  <span class="recent-runs" role="img" aria-label={describeRuns(runs)}>
    {shownRuns(runs).map((run) => (
      <RunMark {...run} />
    ))}
  </span>
);
