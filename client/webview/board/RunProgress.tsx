// The header's part of the board: how far the run is, and the button that starts or stops it.
import { plural } from "../../../server/src/base/text/words";
import type { RunState } from "../../../server/src/protocol/run";
import { Icon } from "../Icon";
import { ActionButton } from "./ActionButton";
import type { Board } from "./useBoard";

const COUNTED = ["failed", "running", "held", "ready"] as const;
const IN_BAR = ["done", "running", "failed", "held"] as const;

export function RunProgress({ run: { progress, conflicts } }: { run: RunState }) {
  const { done, total } = progress;
  return (
    <div class="progress">
      <div class="meter" role="progressbar" aria-label="Tasks done" aria-valuenow={done} aria-valuemax={total}>
        {IN_BAR.map((state) => (
          <i data-state={state} style={{ width: `${(100 * progress[state]) / Math.max(1, total)}%` }} />
        ))}
      </div>
      <p role="status">
        <span>
          <b>{done}</b> of {total} done
        </span>{" "}
        {conflicts.length > 0 && (
          <span>
            <Icon name="conflict" />
            {plural(conflicts.length, "conflict")}{" "}
          </span>
        )}
        {COUNTED.filter((state) => progress[state] > 0).map((state) => (
          <span key={state}>
            <Icon name={state} />
            {progress[state]} {state}{" "}
          </span>
        ))}
      </p>
    </div>
  );
}

export function RunButton({ board: { run, canAct, pending, act }, hasWork }: { board: Board; hasWork: boolean }) {
  if (!canAct || !(run ?? hasWork)) return null;
  const kind = run?.runnerPid !== undefined ? "stop" : run?.finished ? "end" : "runPlan";
  return (
    <ActionButton action={{ kind }} act={act} pending={pending()} look={kind === "runPlan" ? "primary" : "plain"} />
  );
}
