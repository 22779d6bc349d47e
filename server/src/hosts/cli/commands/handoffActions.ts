import { Refusal } from "../../../base/refusal";
import { normalizeId } from "../../../planner";
import { nextText, type Plan, scopeReportText } from "../../../runner";
import { briefOf, type HandoffSubject, nextOf, verificationOf } from "../../node/handoff";
import { loadPlan, type PlanFlags, STDIN } from "../input";
import { print } from "../output";
import { type FormatFlag, printResult } from "../printResult";
import { splitFileFromIds, targetOf } from "../runArguments";

export interface HandoffFlags extends PlanFlags, FormatFlag {
  readonly done?: string[];
  readonly running?: string[];
  readonly base?: string;
}

const subjectOf = (file: string | undefined, flags: PlanFlags): HandoffSubject => ({
  target: file === STDIN ? undefined : targetOf(file, flags),
  root: flags.root,
  open() {
    if (file === undefined) throw new Refusal("missing required argument 'file'");
    return loadPlan(file, flags);
  },
});

/** An id may hold a comma itself, and a script may have no id to give. */
const idsIn = (plan: Plan, values: readonly string[] = []): string[] =>
  values
    .flatMap((value) => (plan.tasks.some(({ id }) => id === normalizeId(value)) ? value : value.split(/[,\n]/)))
    .filter((id) => id.trim());

export async function printBrief(words: readonly (string | undefined)[], flags: HandoffFlags): Promise<void> {
  const { file, ids } = splitFileFromIds(words, 1);
  print(await briefOf(subjectOf(file, flags), ids[0]));
}

export async function printNext(file: string | undefined, flags: HandoffFlags): Promise<void> {
  const given = (plan: Plan) => ({ done: idsIn(plan, flags.done), running: idsIn(plan, flags.running) });
  printResult(flags, await nextOf(subjectOf(file, flags), given), nextText);
}

export async function printVerification(words: readonly (string | undefined)[], flags: HandoffFlags): Promise<void> {
  const { file, ids } = splitFileFromIds(words, 1);
  const verification = await verificationOf(subjectOf(file, flags), ids[0], flags.base);
  printResult(flags, verification, scopeReportText);
  if (!verification.ok) process.exitCode = 1;
}
