// Ending a run, and taking a task back.
import { window } from "vscode";
import { plural, quote, series } from "../../../server/src/base/text/words";
import { actionsAdvisedIn } from "../../../server/src/protocol/runActions";
import { confirm, notify } from "./messages";
import { buttonsFor, requireTask, savePlan, showingProgress, type Steering } from "./steering";

const [END, END_AND_TICK] = ["End the Run", "End and Tick the Plan"];

export async function end(steering: Steering, given: { tick: boolean }): Promise<void> {
  const { target, doJob, runs, address } = steering;
  const choice = await askHowToEnd(steering, given.tick);
  if (choice === undefined) return;
  const tick = choice === END_AND_TICK;
  if (tick) await savePlan(steering);
  const { kept, warnings } = await doJob("end", { target, tick });
  const stays = kept.length > 0 ? [`The work of ${series(kept.map(({ id }) => quote(id)))} stays.`] : [];
  notify(warnings.length > 0 ? "warning" : "info", ["The run has ended.", ...stays, ...warnings].join(" "), {
    "Show the Board": kept.length > 0 ? () => runs.showBoard(address, "needs") : undefined,
    ...buttonsFor(steering, [{ kind: "report" }]),
  });
}

async function askHowToEnd({ runs, address }: Steering, tick: boolean): Promise<string | undefined> {
  const wanted = tick ? END_AND_TICK : END;
  const state = runs.of(address)?.state;
  if (!state) return wanted;
  const { finished, progress, tasks } = state;
  const unrecorded = tasks.filter(({ doneBecause }) => doneBecause === "marked" || doneBecause === "merged");
  const offersTick = !tick && unrecorded.length > 0;
  if (finished && !offersTick) return wanted;
  const detail = [
    `${progress.done} of ${plural(progress.total, "task")} ${progress.done === 1 ? "is" : "are"} done.`,
    "What has landed stays done, and worktrees with unlanded work stay.",
    offersTick && `Only a tick in the plan would keep ${series(unrecorded.map(({ id }) => quote(id)))} done.`,
  ];
  const buttons = offersTick ? [END_AND_TICK, END] : [wanted];
  return window.showInformationMessage(
    "End this run?",
    { modal: true, detail: detail.filter(Boolean).join(" ") },
    ...buttons,
  );
}

export async function undo(steering: Steering, id: string): Promise<void> {
  const { target, doJob } = steering;
  const { base = "the base" } = requireTask(steering, id).run.state;
  const detail = `A new commit on ${base} reverts it, once that has passed the check. The task is then held.`;
  if (!(await confirm(`Undo ${quote(id)}?`, detail, "Undo"))) return;
  const attempt = (withDependants: boolean) =>
    showingProgress(`Undoing ${id}`, () => doJob("undo", { target, id, withDependants }));
  let result = await attempt(false);
  if (result.dependants.length > 0) {
    const others = `${series(result.dependants.map(quote), "and", 12)} landed after it, and ${result.dependants.length > 1 ? "depend" : "depends"} on it.`;
    if (!(await confirm(`Undo what depends on ${quote(id)} too?`, others, "Undo Them All"))) return;
    result = await attempt(true);
  }
  const { undone, failure, warnings } = result;
  if (failure) {
    const text = `${quote(id)} was not undone. ${failure.text} ${failure.output?.split("\n").slice(-3).join(" ") ?? ""}`;
    notify("warning", text.trim(), buttonsFor(steering, actionsAdvisedIn(failure.text)));
    return;
  }
  const text = `${series(undone.map(quote))} ${undone.length > 1 ? "are" : "is"} reverted on ${base}, and held.`;
  notify("info", [text, ...warnings].join(" "));
}
