// What a person says to a task that waits for them.
import { window } from "vscode";
import { Refusal } from "../../../server/src/base/refusal";
import { plural, quote, shorten } from "../../../server/src/base/text/words";
import type { RunState } from "../../../server/src/protocol/run";
import { grantablePathsOf } from "../../../server/src/protocol/runActions";
import { inert } from "../handoff/ask";
import { finish } from "./byHand";
import { confirm } from "./messages";
import type { ReviewComments } from "./review/comments";
import { closeChanges, shownTreeOf } from "./review/diff";
import { replyWith } from "./review/lineComments";
import { runPlan } from "./runner";
import { requireTask, savePlan, type Steering } from "./steering";

const LONGEST_PROMPT = 700;

export async function answer(steering: Steering, comments: ReviewComments, id: string, given?: string): Promise<void> {
  const { question } = requireTask(steering, id).task;
  if (question?.text === undefined) throw new Refusal(`${quote(id)} has no open question.`);
  const text =
    given ??
    (await window.showInputBox({
      title: inert(`${id} asks`),
      prompt: inert(shorten(question.text.replace(/\s+/g, " "), LONGEST_PROMPT)),
      placeHolder: "Your answer",
      validateInput: (value) => (value.trim() === "" ? "Give an answer." : undefined),
      ignoreFocusOut: true,
    }));
  if (text !== undefined) await reply(steering, comments, id, text);
}

export async function sendBack(
  steering: Steering,
  comments: ReviewComments,
  id: string,
  given?: string,
): Promise<void> {
  const count = comments.of(requireTask(steering, id)).length;
  const text =
    given ??
    (await window.showInputBox({
      title: inert(`Send ${id} back${count > 0 ? ` with ${plural(count, "comment")} on its lines` : ""}`),
      placeHolder: count > 0 ? "Add a word about the whole, or just press Enter" : "What should its agent change?",
      validateInput: (value) => (count === 0 && value.trim() === "" ? "Say what should change." : undefined),
      ignoreFocusOut: true,
    }));
  if (text !== undefined) await reply(steering, comments, id, text);
}

async function reply(steering: Steering, comments: ReviewComments, id: string, remark: string): Promise<void> {
  const work = requireTask(steering, id);
  await savePlan(steering);
  const state = await steering.doJob("reply", {
    target: steering.target,
    id,
    text: replyWith(remark, comments.of(work)),
  });
  comments.forget(work);
  await closeChanges(work);
  await haveItGoOn(steering, state, id);
}

export async function approve(steering: Steering, comments: ReviewComments, id: string): Promise<void> {
  const work = requireTask(steering, id);
  if (work.task.phase !== "review") throw new Refusal(`${quote(id)} does not wait for a review.`);
  const count = comments.of(work).length;
  const detail = `Its agent will never read your ${plural(count, "comment")} on its lines. Send Back would pass that on.`;
  if (count > 0 && !(await confirm(`Approve ${quote(id)} as it is?`, detail, "Approve"))) return;
  if (await finish(steering, id, { approvedTree: shownTreeOf(work) })) await closeChanges(work);
}

/** Nothing is granted that the person has not been shown. */
export async function allow(steering: Steering, id: string, given?: readonly string[]): Promise<void> {
  const paths = given ?? (await choosePaths(steering, id));
  if (!paths?.length) return;
  await haveItGoOn(steering, await steering.doJob("allow", { target: steering.target, id, paths }), id);
}

async function choosePaths(steering: Steering, id: string): Promise<string[] | undefined> {
  const { task } = requireTask(steering, id);
  const items = grantablePathsOf(task).map((path) => {
    const claim = task.question?.claims.find((each) => each.path === path);
    const stray = task.strayDetails.find((each) => each.path === path);
    return { path, label: inert(path), detail: inert(claim?.reason ?? stray?.text ?? ""), picked: true };
  });
  if (items.length === 0) throw new Refusal(`${quote(id)} has changed no file outside its scope.`);
  const options = { placeHolder: inert(`Which files may ${id} change?`), canPickMany: true } as const;
  return (await window.showQuickPick(items, options))?.map(({ path }) => path);
}

/** The word is in the journal by now, so it is kept even if the person starts no runner. */
async function haveItGoOn(steering: Steering, { runnerPid, tasks }: RunState, id: string): Promise<void> {
  const isLeftToRunner = tasks.some((task) => task.id === id && task.phase === "stopped");
  if (runnerPid === undefined && isLeftToRunner) await runPlan(steering);
}
