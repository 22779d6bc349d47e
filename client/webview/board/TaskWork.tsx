// The selected task's part of Details during a run: its state, its actions, what went wrong, its files and its log.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RunTask } from "../../../server/src/protocol/run";
import { send } from "../host";
import { Icon } from "../Icon";
import type { LatestMessages } from "../plan/latestMessages";
import { ActionButton } from "./ActionButton";
import { describeConflict } from "./Conflicts";
import { Alert } from "./RunOverview";
import { hasWork, StateBadge, WorkFacts } from "./StatusViews";
import type { TaskStatus } from "./taskStatus";
import type { Board } from "./useBoard";

const FILES_AT_FIRST = 8;
const LOG_INTERVAL = 2000;

interface Props {
  readonly id: string;
  readonly board: Board;
  readonly status: TaskStatus;
  readonly log: LatestMessages["log"];
}

export function TaskWork({ id, board, status, log }: Props) {
  const { run, act } = board;
  const task = run?.tasks.find((each) => each.id === id);
  const conflicts = run?.conflicts.filter(({ tasks }) => tasks.includes(id)) ?? [];
  return (
    <div class="task-work">
      {task && (
        <p class="task-state">
          <StateBadge status={status} /> {hasWork(status) && <WorkFacts status={status} />}{" "}
          {(task.attempts ?? 0) > 1 && <span class="quiet-text">· attempt {task.attempts}</span>}
        </p>
      )}
      {task?.reason !== undefined && <p>{task.reason}</p>}
      {task?.failure && (
        <Alert icon={task.state === "failed" ? "failed" : "warning"}>
          <p>{task.failure.text}</p>
        </Alert>
      )}
      {run &&
        conflicts.map((conflict) => (
          <Alert icon="conflict">
            <p>{describeConflict(conflict, run)}</p>
          </Alert>
        ))}
      {status.actions.length > 0 && (
        <div class="task-actions" role="group" aria-label="Actions">
          {status.actions.map((kind) => (
            <ActionButton key={kind} action={{ kind, id }} act={act} pending={status.pending} look="plain" />
          ))}
        </div>
      )}
      {task?.failure?.output && <Output label="Output of the failed command" text={task.failure.output} />}
      {task && task.changed.length > 0 && (
        <ChangedFiles
          task={task}
          conflicted={conflicts.flatMap(({ files }) => files)}
          onReview={status.actions.includes("review") ? (path) => act({ kind: "review", id, path }) : undefined}
        />
      )}
      {task?.log !== undefined && <Log task={task} board={board} text={log?.task === id ? log.text : undefined} />}
    </div>
  );
}

interface FilesProps {
  readonly task: RunTask;
  readonly conflicted: readonly string[];
  readonly onReview: ((path: string) => void) | undefined;
}

/** The files that something is the matter with come first, so that they are never among those left out. */
function ChangedFiles({ task: { changed, strays, strayDetails }, conflicted, onReview }: FilesProps) {
  const [listed, setListed] = useState(FILES_AT_FIRST);
  const paths = [...new Set([...conflicted.filter((path) => changed.includes(path)), ...strays, ...changed])];
  return (
    <div class="files">
      <h3>Changed files</h3>
      <ul>
        {paths.slice(0, listed).map((path) => {
          const stray = strayDetails.find((each) => each.path === path);
          return (
            <li key={path}>
              {onReview ? (
                <button type="button" class="link code" title="Show its diff" onClick={() => onReview(path)}>
                  {path}
                </button>
              ) : (
                <span class="code">{path}</span>
              )}
              {conflicted.includes(path) && (
                <b>
                  <Icon name="conflict" /> conflict
                </b>
              )}
              {stray && (
                <Alert icon="warning">
                  <p>This file is outside the task's scope. {stray.text}</p>
                </Alert>
              )}
            </li>
          );
        })}
      </ul>
      {paths.length > listed && (
        <button type="button" class="link" onClick={() => setListed(Infinity)}>
          {paths.length - listed} more
        </button>
      )}
    </div>
  );
}

function Log({ task: { id, state }, board, text }: { task: RunTask; board: Board; text: string | undefined }) {
  useEffect(() => {
    const ask = () => send({ type: "askLog", task: id });
    ask();
    if (state !== "running") return;
    const timer = setInterval(ask, LOG_INTERVAL);
    return () => clearInterval(timer);
  }, [id, state]);
  return (
    <div class="log">
      <h3>Log</h3>
      {board.canAct && (
        <button type="button" class="link" onClick={() => board.act({ kind: "openLog", id })}>
          Open the whole log
        </button>
      )}
      <Output label="End of the log" text={text === "" ? "Nothing has been written yet." : (text ?? "")} />
    </div>
  );
}

/** It keeps to its end as it grows, unless the person has scrolled up to read. */
function Output({ label, text }: { label: string; text: string }) {
  const element = useRef<HTMLPreElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (isAtEnd.current) element.current?.scrollTo(0, element.current.scrollHeight);
  }, [text]);
  return (
    <pre
      ref={element}
      class="output"
      role="region"
      aria-label={label}
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, clientHeight, scrollHeight } }) =>
        (isAtEnd.current = scrollTop + clientHeight >= scrollHeight - 4)
      }
    >
      {text.trimEnd()}
    </pre>
  );
}
