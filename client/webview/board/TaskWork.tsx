// The selected task's part of Details during a run: how it stands, what it needs, what its agent did, and its files.
import type { RunTask } from "../../../server/src/protocol/run";
import { actionsAdvisedIn, needsPerson } from "../../../server/src/protocol/runActions";
import type { LiveWork } from "../../../server/src/protocol/runBoard";
import { ActionRow } from "./ActionButton";
import { Alert, Words } from "./Alert";
import { ChangedFiles } from "./ChangedFiles";
import { describeConflict } from "./Conflicts";
import { Following, Output } from "./Following";
import { answersTo, Need } from "./Need";
import { hasWork, StateBadge, WorkFacts } from "./StatusViews";
import type { TaskStatus } from "./taskStatus";
import type { Board } from "./useBoard";

interface Props {
  readonly id: string;
  readonly board: Board;
  readonly status: TaskStatus;
  readonly live: LiveWork | undefined;
}

export function TaskWork({ id, board, status, live }: Props) {
  const { run, act } = board;
  const task = run?.tasks.find((each) => each.id === id);
  const inNeed = task && needsPerson(task) ? answersTo(task, status) : [];
  const otherActions = status.actions.filter((kind) => !inNeed.includes(kind)).map((kind) => ({ kind, id }));
  const actions = <ActionRow actions={otherActions} board={board} />;
  if (!run || !task) return <div class="task-work">{actions}</div>;

  const conflicts = run.conflicts.filter(({ tasks }) => tasks.includes(id));
  const following = task.log !== undefined && (
    <Following task={task} board={board} live={live?.task?.id === id ? live.task : undefined} />
  );
  const report = status.isLive || task.report === task.question?.text ? undefined : task.report;
  return (
    <div class="task-work">
      <p class="task-state">
        <StateBadge status={status} /> {hasWork(status) && <WorkFacts status={status} />}
      </p>
      {task.reason !== undefined && <p>{task.reason}</p>}
      {needsPerson(task) && <Need task={task} status={status} board={board} />}
      {task.state !== "failed" && task.phase !== "asking" && <Setback task={task} board={board} />}
      {conflicts.map((conflict) => (
        <Alert icon="conflict">
          <p>{describeConflict(conflict, run)}</p>
        </Alert>
      ))}
      {status.isLive && following}
      {task.failure?.output && !status.isLive && (
        <Output label="Output of the failed command">{task.failure.output.trimEnd()}</Output>
      )}
      {actions}
      {report !== undefined && (
        <div class="report">
          <h3>Its agent's report</h3>
          <Words label="The report" text={report} />
        </div>
      )}
      {task.denials && task.state !== "done" && (
        <Alert icon="denied">
          {task.denials.slice(-3).map(({ text }) => (
            <p>
              Its agent was denied <span class="code">{text}</span>.
            </p>
          ))}
          {task.denials.some(({ kind }) => kind === "command") && (
            <ActionRow actions={[{ kind: "configure", setting: "allow" }]} board={board} />
          )}
        </Alert>
      )}
      {task.changed.length > 0 && (
        <ChangedFiles
          task={task}
          conflicted={conflicts.flatMap(({ files }) => files)}
          onReview={
            status.actions.includes("review") ? (path) => act({ kind: "review", id, paths: [path] }) : undefined
          }
        />
      )}
      {!status.isLive && following}
    </div>
  );
}

/** Why a task that goes on did not land the last time. */
function Setback({ task: { id, failure, holderPid }, board }: { task: RunTask; board: Board }) {
  if (!failure) return null;
  const isAtRest = holderPid === undefined;
  return (
    <Alert icon={isAtRest ? "warning" : "retry"}>
      <p>{isAtRest ? failure.text : `The last time: ${failure.text}`}</p>
      {isAtRest && <ActionRow actions={actionsAdvisedIn(failure.text, id)} board={board} />}
    </Alert>
  );
}
