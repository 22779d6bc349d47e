// The header's part of the board: how far the run is, and the button that starts or stops it.
import { formatUsage } from "../../../server/src/base/text/amounts";
import { plural } from "../../../server/src/base/text/words";
import type { RunState, RunTask } from "../../../server/src/protocol/run";
import { needsPerson } from "../../../server/src/protocol/runActions";
import { Icon, type IconName } from "../Icon";
import { ActionButton } from "./ActionButton";
import type { Board } from "./useBoard";

const COUNTED = { running: "running", paused: "clock", stopped: "stop", held: "held", ready: "ready" } as const;
const IN_BAR = ["done", "running", "asking", "review", "failed", "paused", "stopped", "held"] as const;

/** A task at work counts as running, whatever its phase. */
const groupOf = ({ state, phase }: RunTask) => IN_BAR.find((each) => each === phase) ?? state;

export function RunProgress({ run, onShowNeeds }: { run: RunState; onShowNeeds: () => void }) {
  const { progress, conflicts, usage } = run;
  const { done, total } = progress;
  const workers = run.tasks.filter(({ agent }) => agent === "worker");
  const countOf = (group: string): number => workers.filter((task) => groupOf(task) === group).length;
  const needs = workers.filter(needsPerson).length;
  const count = (icon: IconName, text: string) => (
    <span key={icon}>
      <Icon name={icon} />
      {text}{" "}
    </span>
  );
  return (
    <div class="progress">
      <div class="meter" role="progressbar" aria-label="Tasks done" aria-valuenow={done} aria-valuemax={total}>
        {IN_BAR.map((group) => (
          <i data-state={group} data-phase={group} style={{ width: `${(100 * countOf(group)) / (total || 1)}%` }} />
        ))}
      </div>
      <p>
        <span role="status">
          {needs > 0 && (
            <button type="button" class="needs-count" title="Show what waits for you" onClick={onShowNeeds}>
              <Icon name="asking" />
              {needs} {needs === 1 ? "needs" : "need"} you
            </button>
          )}{" "}
          <b>{done}</b> of {total} done
        </span>{" "}
        {conflicts.length > 0 && count("conflict", plural(conflicts.length, "conflict"))}
        {Object.entries(COUNTED).map(
          ([group, icon]) => countOf(group) > 0 && count(icon, `${countOf(group)} ${group}`),
        )}
        {usage && <span>{formatUsage(usage)}</span>}
      </p>
    </div>
  );
}

export function RunButton({ board: { run, canAct, pending, act }, hasWork }: { board: Board; hasWork: boolean }) {
  if (!canAct || !(run ?? hasWork)) return null;
  const kind = run?.runnerPid !== undefined ? "stop" : run?.finished ? "report" : "runPlan";
  return <ActionButton action={{ kind }} act={act} pending={pending()} look={kind === "stop" ? "plain" : "primary"} />;
}
