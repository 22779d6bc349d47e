// The graph, the timeline or the lock map, with the controls above and the details beside them.
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { PlanView, Shown } from "../../../server/src/protocol/preview";
import { NeedsYou } from "../board/NeedsYou";
import { EndedRun, RunOverview } from "../board/RunOverview";
import { taskStatuses } from "../board/taskStatus";
import { TaskWork } from "../board/TaskWork";
import { Timeline } from "../board/Timeline";
import { type Board, useLiveWork } from "../board/useBoard";
import { Empty } from "../Empty";
import { Canvas, type Editing } from "../graph/Canvas";
import { send } from "../host";
import { Icon } from "../Icon";
import { search, Search } from "../Search";
import { useRemembered } from "../useRemembered";
import { changeDependency, removalLabel } from "./actions";
import { AgentsInput, AssumeDisjoint, Check, Parallel, WorkstreamFilter } from "./controls";
import { DetailsPane } from "./DetailsPane";
import { filterTasks, keepCards, lineage } from "./filter";
import { subjectOf, type LatestMessages } from "./latestMessages";
import { LockMap } from "./LockMap";
import { Overview } from "./Overview";
import { TaskDetails } from "./TaskDetails";

interface Props {
  readonly tab: "graph" | "timeline" | "locks";
  readonly latest: LatestMessages;
  readonly shown: Shown;
  readonly plan: PlanView;
  readonly board: Board;
  readonly selected: string | undefined;
  readonly select: (id: string | undefined) => void;
  /** Whether Details is on show. */
  readonly details: boolean;
  readonly setDetails: (isShown: boolean) => void;
}

const CAPTIONS = { before: "waited for", after: "unlocked" };
/** More finished tasks than this would crowd out the work that is left, so they start hidden. */
const FEW_DONE = 6;
/** Likewise, more orchestrators than this start collapsed. */
const FEW_ORCHESTRATORS = 4;
/** Coming back from another tab must not repeat an old move of the cursor. */
const followed = new WeakSet<object>();

export function Planner({ tab, latest, shown, plan, board, selected, select, details, setDetails }: Props) {
  const subject = subjectOf(latest);
  const [chosenFolds, setFolded] = useRemembered<readonly string[] | undefined>("folded", subject, undefined);
  const [chosenStream, setStream] = useRemembered("workstream", subject, "");
  const [chosenWithDone, setWithDone] = useRemembered<boolean | undefined>("done", subject, undefined);
  const [critical, setCritical] = useRemembered("critical", "", true);
  const [query, setQuery] = useState("");
  useLiveWork(board.run, details ? selected : undefined);

  const tasks = useMemo(() => new Map(plan.tasks.map((task) => [task.id, task])), [plan]);
  const folded = useMemo(() => {
    const orchestrators = [...new Set(plan.tasks.flatMap(({ parent, done }) => (done ? [] : (parent ?? []))))];
    return chosenFolds ?? (orchestrators.length > FEW_ORCHESTRATORS ? orchestrators : []);
  }, [plan, chosenFolds]);
  const streams = [...new Set(plan.tasks.flatMap(({ workstream }) => workstream || []))];
  const stream = streams.includes(chosenStream) ? chosenStream : "";
  const finished = plan.tasks.filter(({ done }) => done).length;
  const withDone = chosenWithDone ?? finished <= FEW_DONE;
  const kept = useMemo(
    () => (stream || !withDone ? filterTasks(tasks, stream, withDone) : undefined),
    [tasks, stream, withDone],
  );
  const graph = useMemo(() => (kept ? keepCards(plan.graph, kept) : plan.graph), [plan, kept]);
  const visible = plan.tasks.filter(({ id }) => kept?.has(id) ?? true);
  const found = search(query, visible, (task) => [
    task.id,
    task.title,
    task.role,
    task.workstream,
    ...task.locks.map(({ entry }) => entry),
  ]);

  const { cursor } = latest;
  useLayoutEffect(() => {
    if (!cursor || followed.has(cursor)) return;
    followed.add(cursor);
    select(cursor.task);
  }, [cursor]);

  /** Selects a task, brings it out from behind a fold or the filter, and takes the editor's cursor to it. */
  const goTo = (id: string) => {
    const around = lineage(id, tasks).slice(1);
    if (around.some((parent) => folded.includes(parent))) setFolded(folded.filter((other) => !around.includes(other)));
    if (kept && !kept.has(id)) {
      setStream("");
      if (tasks.get(id)?.done) setWithDone(true);
    }
    select(id);
    send({ type: "reveal", id });
  };

  const editing: Editing = {
    connect: (dependency, task) => changeDependency(shown, { action: "add", task, dependency }),
    removal: ({ written }) =>
      written && {
        label: removalLabel(written.task, written.dependency),
        run: () => changeDependency(shown, { action: "remove", ...written }),
      },
  };

  if (plan.tasks.length === 0) {
    return (
      <Empty title="This list has no tasks">
        <p>Each numbered or bulleted item under the marker becomes a card here. The Trace tab has any warnings.</p>
      </Empty>
    );
  }
  const task = selected === undefined ? undefined : tasks.get(selected);
  const statuses = taskStatuses(board, plan.graph);
  const status = task && statuses.get(task.id);
  // A task inside a folded orchestrator is shown by that orchestrator.
  const cardIdOf = (id: string) =>
    lineage(id, tasks)
      .slice(1)
      .findLast((parent) => folded.includes(parent)) ?? id;
  return (
    <>
      <div class="bar">
        <Search query={query} onQuery={setQuery} found={found} selected={selected} onSelect={goTo} />
        <WorkstreamFilter streams={streams} stream={stream} onChange={setStream} />
        {tab !== "timeline" && <AgentsInput shown={shown} plan={plan} />}
        {tab === "graph" && <Check label="Critical path" checked={critical} onChange={setCritical} />}
        {finished > 0 && <Check label="Show done" checked={withDone} onChange={setWithDone} />}
        {tab !== "timeline" && <Parallel shown={shown} plan={plan} />}
        {tab !== "timeline" && <AssumeDisjoint shown={shown} plan={plan} />}
        <button
          type="button"
          class="button quiet details-toggle"
          aria-label="Details"
          title={details ? "Hide Details" : "Show Details"}
          aria-expanded={details}
          onClick={() => setDetails(!details)}
        >
          <span>Details</span> <Icon name="panel" />
        </button>
      </div>
      <div class="split">
        {tab === "timeline" ? (
          <Timeline run={board.run} statuses={statuses} kept={kept} found={found} selected={selected} onSelect={goTo} />
        ) : visible.length === 0 ? (
          <Empty title="All done">
            <p>Every task here is finished.</p>
          </Empty>
        ) : tab === "locks" ? (
          <LockMap plan={plan} tasks={visible} found={found} selected={selected} onSelect={goTo} />
        ) : (
          <Canvas
            graph={graph}
            subject={subject + stream}
            selected={selected === undefined ? undefined : cardIdOf(selected)}
            onSelect={(id) => (id === undefined ? select(id) : goTo(id))}
            onActivate={goTo}
            found={found}
            folded={folded}
            onFold={setFolded}
            emphasize={critical}
            captions={CAPTIONS}
            editing={editing}
            board={{ ...board, statuses, cardIdOf }}
          />
        )}
        {details && (
          <DetailsPane>
            <NeedsYou board={board} statuses={statuses} selected={task?.id} onGoTo={goTo} />
            {task && (
              <TaskDetails
                task={task}
                shown={shown}
                plan={plan}
                fixes={latest.fixes}
                onGoTo={goTo}
                onClose={() => select(undefined)}
              >
                {status && <TaskWork key={task.id} id={task.id} board={board} status={status} live={latest.live} />}
              </TaskDetails>
            )}
            {board.run && <RunOverview board={board} run={board.run} statuses={statuses} onGoTo={goTo} />}
            <EndedRun board={board} />
            {!board.run?.finished && (
              <Overview
                shown={shown}
                plan={plan}
                answer={latest.outlook}
                inRun={board.run !== undefined}
                onGoTo={goTo}
              />
            )}
          </DetailsPane>
        )}
      </div>
      <p class="unseen" aria-live="polite">
        {task && document.hasFocus() && `${task.id}: ${task.place}. ${task.reason.text}`}
      </p>
    </>
  );
}
