// Each effect does its work, and then records what the runner makes of the result.
import { Refusal } from "../../../base/refusal";
import {
  afterFault,
  afterPreparation,
  afterSeal,
  afterUncheckedWork,
  type Effect,
  entryOf,
  holderOf,
} from "../../../runner";
import { prepareWork, readWork, sealWork } from "../../git";
import { reasonOf } from "../../node/textFile";
import { storedRuns } from "../store";
import { type EffectContext, inTurnWithOtherRuns, requireWork, taskShell, viewOrBlank } from "./context";
import { checkAndPublish, checkTheBase } from "./queue";
import { judge, takeTurn } from "./turns";

export type { EffectContext };

export async function carryOutEffect(context: EffectContext, effect: Effect): Promise<void> {
  const { call, mandate, signal } = context;
  try {
    await dispatch(context, effect);
  } catch (error) {
    if (signal.aborted) return;
    // An error of the system, such as a full disk, is no defect of OrchPlan's.
    const isOfSystem = error instanceof Error && "syscall" in error;
    if (!(error instanceof Refusal) && !isOfSystem) throw error;
    const text = error instanceof Refusal ? error.message : `A file could not be read or written: ${reasonOf(error)}.`;
    await call.change((situation) => afterFault(situation, mandate, effect, { kind: "worktree", text }));
  }
}

function dispatch(context: EffectContext, effect: Effect): Promise<void> {
  switch (effect.kind) {
    case "prepare":
      return prepare(context, effect.key);
    case "turn":
      return takeTurn(context, effect.key).then(() => noticeOwnMerge(context, effect.key));
    case "seal":
      return seal(context, effect.key);
    case "judge":
      return judge(context, effect.key);
    case "checkStack":
      return inTurnWithOtherRuns(context, () => checkAndPublish(context, effect.keys));
    case "checkBase":
      return checkTheBase(context);
  }
}

async function prepare(context: EffectContext, key: string): Promise<void> {
  const { call, mandate } = context;
  const { id, idIsImplied, work, dialogue } = entryOf(call.journal, key);
  const all = storedRuns(call.run.commonFolder).flatMap(({ journal }) => [...journal.tasks.values()]);
  const { failure, notes } = await prepareWork(call.site, {
    name: idIsImplied ? key : id,
    work,
    taken: all.flatMap((entry) => (entry.work?.worktree === work?.worktree ? [] : (entry.work ?? []))),
    isUntouched: dialogue.briefedText === undefined && !work?.isClaimed,
    onPlaced: (placed) => call.record({ kind: "workPlaced", key, work: placed }),
    shell: taskShell(context, key),
  });
  await call.say(...notes);
  await call.change((situation) => afterPreparation(situation, mandate, key, failure));
}

/** A seal finds work that its agent has merged, but none follows a turn that ends in a failure or a question. */
async function noticeOwnMerge(context: EffectContext, key: string): Promise<void> {
  const { call } = context;
  const entry = entryOf(call.journal, key);
  if (holderOf(entry) || !entry.work) return;
  const { work } = await readWork(call.site, [{ key, work: entry.work, task: viewOrBlank(context, key) }]);
  if (work.get(key)?.isMerged) await call.record(...afterUncheckedWork(call.journal.base, entry.id));
}

async function seal(context: EffectContext, key: string): Promise<void> {
  const { call, mandate } = context;
  const result = await sealWork(call.site, requireWork(context, key), viewOrBlank(context, key));
  if (result.kind === "sealed") await call.say(...result.notes);
  await call.change((situation) => afterSeal(situation, mandate, key, result));
}
