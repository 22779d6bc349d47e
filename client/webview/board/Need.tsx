// What one task wants from a person, with the means to give it.
import type { RunTask } from "../../../server/src/protocol/run";
import { actionsAdvisedIn, type RunAction, type TaskAction } from "../../../server/src/protocol/runActions";
import { useRemembered } from "../useRemembered";
import { ActionRow } from "./ActionButton";
import { Words } from "./Alert";
import type { TaskStatus } from "./taskStatus";
import type { Board } from "./useBoard";

interface Props {
  readonly task: RunTask;
  readonly status: TaskStatus;
  readonly board: Board;
}

/** The actions that answer a need. The task's others stand apart from it. */
export function answersTo({ state, phase }: RunTask, { actions }: TaskStatus): TaskAction["kind"][] {
  if (state === "failed") return actions.slice(0, actions[1] === "markDone" ? 2 : 1).concat(actions.filter(isReply));
  return actions.filter((kind) => isReply(kind) || (phase === "review" && (kind === "review" || kind === "approve")));
}

const isReply = (kind: TaskAction["kind"]): boolean => kind === "answer" || kind === "allow" || kind === "sendBack";

export function Need({ task, status, board }: Props) {
  const { id, state, question, objection, failure, spans } = task;
  // The draft outlasts a hidden page, and belongs to this one question.
  const [draft, setDraft] = useRemembered(`draft ${id}`, spans?.at(-1)?.from ?? "", "");
  const asked = question?.claims.map(({ path }) => path) ?? [];
  const answers = answersTo(task, status).map((kind): TaskAction =>
    kind === "allow"
      ? { kind, id, paths: asked.length > 0 ? asked : undefined }
      : { kind, id, text: isReply(kind) && draft.trim() ? draft.trim() : undefined },
  );
  const advised: RunAction[] = state === "failed" && failure ? actionsAdvisedIn(failure.text) : [];
  const answer = answers.find(({ kind }) => kind === "answer");

  function sendOnEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (answer?.text && !status.pending) board.act(answer);
  }

  return (
    <div class="need">
      {question?.text !== undefined && <Words label="The question" text={question.text} />}
      {question?.claims.map(({ path, reason }) => (
        <p key={path}>
          It wants to change <span class="code">{path}</span>
          {reason ? ": " : "."}
          {reason && <q dir="auto">{reason}</q>}
        </p>
      ))}
      {task.phase === "review" && (
        <p>{objection ? "The reviewing agent objects:" : "Its work waits for your review."}</p>
      )}
      {objection && <Words label="The objection" text={objection} />}
      {state === "failed" && failure && <p>{failure.text}</p>}
      {answer && (
        <textarea
          aria-label={`Your answer to ${id}`}
          placeholder="Your answer. Enter sends it."
          dir="auto"
          value={draft}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
          onKeyDown={sendOnEnter}
        />
      )}
      <ActionRow actions={[...answers, ...advised]} board={board} hasPrimary />
    </div>
  );
}
