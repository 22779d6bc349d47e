import { formatDollars, formatUsage } from "../../../server/src/base/text/amounts";
import { plural, quote } from "../../../server/src/base/text/words";
import type { RunState, RunTask } from "../../../server/src/protocol/run";
import { actionsAdvisedIn, needsPerson, type PlanAction } from "../../../server/src/protocol/runActions";
import type { IconName } from "../Icon";
import { ActionRow } from "./ActionButton";
import { Alert } from "./Alert";
import { describeConflict } from "./Conflicts";
import { Elapsed } from "./Elapsed";
import { hasWork, NowLine, StateBadge, WorkFacts } from "./StatusViews";
import { baseName, type TaskStatuses } from "./taskStatus";
import type { Board } from "./useBoard";

interface Props {
  readonly board: Board;
  readonly run: RunState;
  readonly statuses: TaskStatuses;
  readonly onGoTo: (id: string) => void;
}

function troubleOf({ id, isByHand, failure, strayDetails: [stray, ...others] }: RunTask): string | undefined {
  if (stray) {
    const more = others.length > 0 ? ` It has ${plural(others.length, "more stray")}.` : "";
    return `${stray.path} is outside the scope of ${quote(id)}. ${stray.text}${more}`;
  }
  // The run's agents mend their own failures. Strays and conflicts are shown as they are now, and may be mended.
  if (!failure || !isByHand || failure.kind === "stray" || failure.kind === "conflict") return undefined;
  return `${quote(id)} has not landed yet. ${failure.text}`;
}

/** The whole run in Details: what is the matter, and what is at work, wherever its cards are. */
export function RunOverview({ board, run, statuses, onGoTo }: Props) {
  const workers = run.tasks.filter((task) => task.agent === "worker" && !needsPerson(task));
  const alert = (icon: IconName, text: string, ids: readonly string[] = []) => (
    <Alert icon={icon}>
      <p>{text}</p>
      {ids.map((id) => (
        <button type="button" class="link" onClick={() => onGoTo(id)}>
          Show {id}
        </button>
      ))}
      <ActionRow actions={actionsAdvisedIn(text)} board={board} />
    </Alert>
  );
  const alerts = [
    ...(run.halt === undefined ? [] : [alert("failed", run.halt)]),
    ...(run.baseFailure ? [alert("warning", `${baseName(run)} fails as it stands. ${run.baseFailure.text}`)] : []),
    ...run.conflicts.map((conflict) => alert("conflict", describeConflict(conflict, run), conflict.tasks)),
    ...workers.flatMap((task) => {
      const trouble = troubleOf(task);
      return trouble ? alert("warning", trouble, [task.id]) : [];
    }),
    // They tell of the orphans too.
    ...run.warnings.map((warning) => alert("warning", warning)),
  ];
  const current = (["running", "ready", "held"] as const).flatMap((wanted) =>
    workers.filter(({ state }) => state === wanted),
  );
  const actions: PlanAction[] = [
    ...(run.finished ? [] : ([{ kind: "report" }, { kind: "configure" }] as const)),
    ...(run.runnerPid === undefined ? [{ kind: "end" } as const] : []),
  ];
  return (
    <>
      {alerts.length > 0 && (
        <section class="attention">
          <h2>Trouble</h2>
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
                    <StateBadge status={status} /> <code>{id}</code> {status.now?.kind && <NowLine now={status.now} />}{" "}
                    {hasWork(status) && <WorkFacts status={status} />}
                  </button>
                </li>
              )
            );
          })}
        </ul>
        <Totals run={run} />
        <ActionRow actions={actions} board={board} />
      </section>
    </>
  );
}

function Totals({ run }: { run: RunState }) {
  const { usage, settings } = run;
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
      {usage && ` Its agents have used ${formatUsage(usage)}`}
      {usage && (settings?.budget ? ` of ${formatDollars(settings.budget)}.` : ".")}
    </p>
  );
}

/** What is left of a run that has ended. */
export function EndedRun({ board }: { board: Board }) {
  if (board.run || !board.ended) return null;
  return (
    <section class="ended">
      <h2>The last run</h2>
      {board.ended.kept.map(({ id, worktree, branch, reason }) => (
        <Alert key={id} icon="warning">
          <p>
            The work of {quote(id)} stays in <span class="code">{worktree ?? `the branch ${branch ?? ""}`}</span>.{" "}
            {reason}
          </p>
          <ActionRow actions={worktree === undefined ? [] : [{ kind: "openWorktree", id }]} board={board} />
        </Alert>
      ))}
      <ActionRow actions={[{ kind: "report" }]} board={board} />
    </section>
  );
}
