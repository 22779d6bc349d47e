// What in a run needs a look: what waits for a person, then what went wrong, then what landed on trust.
import { plural, quote, series } from "../../base/text/words";
import type { RunState, RunTask } from "../../protocol/run";

export interface Concern {
  /** The task that it is about. */
  readonly id?: string;
  readonly text: string;
  /** What an agent said. */
  readonly quoted?: string;
  /** The last lines that a command printed. */
  readonly output?: string;
}

export function concernsOf(state: RunState): Concern[] {
  const { halt, baseFailure, conflicts, orphans, warnings, base = "the base" } = state;
  const workers = state.tasks.filter(({ agent }) => agent === "worker");
  const ofTasks = (find: (task: RunTask) => Concern[]): Concern[] =>
    workers.flatMap((task) => find(task).map((concern) => ({ id: task.id, ...concern })));
  const landed = workers.filter(({ doneBecause }) => doneBecause === "landed").length;
  return [
    ...(halt === undefined ? [] : [{ text: halt }]),
    ...ofTasks(waitForPerson),
    ...ofTasks(setbacks),
    ...(baseFailure ? [{ text: baseFailure.text, output: baseFailure.output }] : []),
    ...conflicts.map(({ tasks, files }) => ({
      id: tasks[0],
      text: `${series([...tasks.map(quote), base].slice(0, 2))} conflict in ${series(files)}.`,
    })),
    ...orphans.map(({ id, branch, worktree }) => ({
      text: `The plan no longer has the task ${quote(id)}. Its work is still in ${branch ?? worktree}.`,
    })),
    ...(landed > 0 && !state.settings?.check
      ? [{ text: `The run has no check of its own, and ${plural(landed, "task")} landed.` }]
      : []),
    ...ofTasks(takenOnTrust),
    // A warning about one of the orphans would tell it a second time.
    ...warnings.filter((text) => !orphans.some(({ worktree }) => text.includes(worktree))).map((text) => ({ text })),
  ];
}

function waitForPerson({ id, phase, question, objection }: RunTask): Concern[] {
  if (phase === "review") {
    const why = objection === undefined ? "." : ", because the reviewing agent objects:";
    return [{ text: `${quote(id)} waits for a review${why}`, quoted: objection }];
  }
  if (!question) return [];
  return [
    ...(question.text === undefined ? [] : [{ text: `${quote(id)} asks:`, quoted: question.text }]),
    ...question.claims.map(({ path, reason }) => ({
      text: `${quote(id)} asks to change ${path}${reason ? ":" : "."}`,
      quoted: reason || undefined,
    })),
  ];
}

function setbacks({ id, state, phase, reason = "", failure, strays }: RunTask): Concern[] {
  if (state === "failed")
    return [{ text: `${quote(id)} failed. ${failure?.text ?? ""}`.trim(), output: failure?.output }];
  if (state === "held" || phase === "stopped" || phase === "paused")
    return [{ text: `${quote(id)} is ${phase ?? state}. ${reason}`.trim() }];
  if (strays.length > 0 && phase !== "asking")
    return [{ text: `${quote(id)} changed ${series(strays)}, outside its scope, so it cannot land yet.` }];
  return [];
}

function takenOnTrust({ id, state, doneBecause, claims = [] }: RunTask): Concern[] {
  if (state !== "done") return [];
  const paths = claims.map(({ path }) => path);
  const texts = [
    doneBecause === "merged" && `${quote(id)} was merged outside the queue, so no check has passed on it.`,
    doneBecause === "marked" && `${quote(id)} was marked as done by a person.`,
    doneBecause === "unchanged" && `${quote(id)} is done without a change.`,
    paths.length > 0 && `${quote(id)} claimed ${series(paths)}, outside its scope.`,
  ];
  return texts.flatMap((text) => (text ? { text } : []));
}
