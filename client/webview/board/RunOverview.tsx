import type { ComponentChildren } from "preact";
import { plural, quote } from "../../../server/src/base/text/words";
import type { RunState, RunTask } from "../../../server/src/protocol/run";
import { Icon, type IconName } from "../Icon";
import { ActionButton } from "./ActionButton";
import { describeConflict } from "./Conflicts";
import { Elapsed } from "./Elapsed";
import { hasWork, StateBadge, WorkFacts } from "./StatusViews";
import { baseName, type TaskStatuses } from "./taskStatus";
import type { Board } from "./useBoard";

interface Props {
  readonly board: Board;
  readonly run: RunState;
  readonly statuses: TaskStatuses;
  readonly onGoTo: (id: string) => void;
}

export const Alert = ({ icon, children }: { icon: IconName; children: ComponentChildren }) => (
  <div class="problem">
    <Icon name={icon} />
    <div>{children}</div>
  </div>
);

function troubleOf({ id, state, failure, strayDetails: [stray, ...others] }: RunTask): string | undefined {
  if (failure && state === "failed") return `${quote(id)} failed. ${failure.text}`;
  if (stray) {
    const more = others.length > 0 ? ` It has ${plural(others.length, "more stray")}.` : "";
    return `${stray.path} is outside the scope of ${quote(id)}. ${stray.text}${more}`;
  }
  // Strays and conflicts are shown as they are now, and the last attempt's may be mended.
  if (!failure || failure.kind === "stray" || failure.kind === "conflict") return undefined;
  return `${quote(id)} has not landed yet. ${failure.text}`;
}

/** The whole run in Details: what needs a person, and what is at work, wherever its cards are. */
export function RunOverview({ board: { canAct, act, pending }, run, statuses, onGoTo }: Props) {
  const workers = run.tasks.filter(({ agent }) => agent === "worker");
  const alert = (icon: IconName, text: string, ids: readonly string[] = []) => (
    <Alert icon={icon}>
      <p>{text}</p>
      {ids.map((id) => (
        <button type="button" class="link" onClick={() => onGoTo(id)}>
          Show {id}
        </button>
      ))}
    </Alert>
  );
  const alerts = [
    ...run.conflicts.map((conflict) => alert("conflict", describeConflict(conflict, run), conflict.tasks)),
    ...workers.flatMap((task) => {
      const trouble = troubleOf(task);
      return trouble ? alert(task.state === "failed" ? "failed" : "warning", trouble, [task.id]) : [];
    }),
    ...run.orphans.map(({ id, worktree }) =>
      alert("warning", `The plan no longer has the task ${quote(id)}. Its work is still in ${worktree}.`),
    ),
    ...run.warnings.map((warning) => alert("info", warning)),
  ];
  const current = (["running", "ready", "held"] as const).flatMap((wanted) =>
    workers.filter(({ state }) => state === wanted),
  );
  return (
    <>
      {alerts.length > 0 && (
        <section class="attention">
          <h2>Needs attention</h2>
          {alerts}
        </section>
      )}
      <section class="run">
        <h2>{run.finished ? "The run is finished" : "The run"}</h2>
        <ul>
          {current.map(({ id, title }) => {
            const status = statuses.get(id);
            return (
              status && (
                <li key={id}>
                  <button type="button" title={title} onClick={() => onGoTo(id)}>
                    <StateBadge status={status} isTerse /> <code>{id}</code>{" "}
                    {hasWork(status) && <WorkFacts status={status} />}
                  </button>
                </li>
              )
            );
          })}
        </ul>
        <Totals run={run} />
        {canAct && !run.finished && run.runnerPid === undefined && (
          <ActionButton action={{ kind: "end" }} act={act} pending={pending()} look="plain" />
        )}
      </section>
    </>
  );
}

function Totals({ run }: { run: RunState }) {
  const landed = run.tasks.filter(({ commit }) => commit !== undefined);
  const files = new Set(landed.flatMap(({ changed }) => changed)).size;
  const ends = run.tasks.flatMap(({ endedAt }) => endedAt ?? []).sort();
  const end = run.finished ? ends.at(-1) : undefined;
  return (
    <p class="quiet-text">
      {landed.length === 0
        ? `Work lands on ${baseName(run)}.`
        : `${plural(landed.length, "task")} landed on ${baseName(run)} and changed ${plural(files, "file")}.`}
      {run.startedAt !== undefined && (!run.finished || end !== undefined) && (
        <>
          {run.finished ? " It took " : " The run began "}
          <Elapsed start={run.startedAt} end={end} />
          {run.finished ? "." : " ago."}
        </>
      )}
    </p>
  );
}
