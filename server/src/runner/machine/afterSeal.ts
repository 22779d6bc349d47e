// Whether sealed work may join the queue.
import { quote, series } from "../../base/text/words";
import type { Task } from "../../planner/schedule/task";
import type { RunStray, TaskFailure } from "../../protocol/run";
import { claimVerdict, judgeChanges } from "../editRules";
import type { Change } from "../facts";
import { filesToCreate } from "../taskText";
import type { SealedWork } from "../work";
import type { Mandate } from "./decide";
import { entryOf, isByHand } from "./entries";
import type { RunEvent } from "./events";
import { afterSetback } from "./setbacks";
import { isReworded, rulesOf, type Situation } from "./situation";
import type { Offer, TaskEntry } from "./state";

const MOST_NAMED = 20;

export type Seal =
  | { readonly kind: "sealed"; readonly sealed: SealedWork; readonly changes: Change[]; has(path: string): boolean }
  | { readonly kind: "merged"; readonly commit?: string; readonly changed: string[] }
  | { readonly kind: "refused"; readonly failure: TaskFailure };

export function afterSeal(situation: Situation, mandate: Mandate, key: string, seal: Seal): RunEvent[] {
  const entry = entryOf(situation.journal, key);
  const task = situation.states.tasks.get(key);
  if (entry.phase.kind !== "sealing" || !task) return [{ kind: "interrupted", key }];
  const { offer } = entry.phase;
  const setBack = (failure: TaskFailure): RunEvent[] => {
    const changedNothing = failure.kind === "empty" && !entry.dialogue.conversation;
    return afterSetback(situation, mandate, entry, { failure, next: "landing", changedNothing });
  };
  if (seal.kind === "refused") return setBack(seal.failure);
  if (seal.kind === "merged") return afterMerge(situation, entry, offer, seal);

  const { sealed, changes } = seal;
  if (!offer.returnsTo && isReworded(situation, task, entry))
    return [{ kind: "sentBack", key, message: { kind: "reworded" } }];
  const { strays, forPerson } = sortChanges(situation, task, entry, changes);
  if (strays.length > 0) return setBack(strayFailure(strays, offer));
  if (forPerson.length > 0) {
    const paths = series(forPerson.map(({ path }) => path));
    const failure = {
      kind: "stray",
      text: `It changed ${paths}, which only a person may grant, with "orchplan allow".`,
    } as const;
    return [{ kind: "asked", key, question: { claims: forPerson }, isByHand: isByHand(entry.phase), failure }];
  }
  const unfinished = emptyFailure(task, entry, changes, offer) ?? missingFailure(situation, task, entry, seal, offer);
  if (unfinished) return setBack(unfinished);
  if (offer.approvedTree !== undefined && offer.approvedTree !== sealed.tree) {
    const text = 'It has changed since it was shown. Look at it with "orchplan diff", then finish it again.';
    return [{ kind: "reviewAsked", key, sealed, failure: { kind: "review", text } }];
  }
  const needsJudge = Boolean(situation.journal.settings.reviewer) && !offer.returnsTo;
  return [{ kind: needsJudge ? "judgeWanted" : "queued", key, sealed }];
}

function afterMerge(
  { journal }: Situation,
  { key, id }: TaskEntry,
  offer: Offer,
  seal: Extract<Seal, { kind: "merged" }>,
) {
  const { commit, changed } = seal;
  const finished: RunEvent = {
    kind: "finished",
    key,
    reason: "merged",
    commit,
    changed,
    keepsWorktree: offer.keepsWorktree,
  };
  return offer.returnsTo ? [finished] : [finished, ...afterUncheckedWork(journal.base, id)];
}

/** An agent has put its work on the base itself. */
export const afterUncheckedWork = (base: string, id: string): RunEvent[] => [
  { kind: "noted", text: `The work of ${quote(id)} reached ${base} without OrchPlan, so it came unchecked.` },
  { kind: "baseCheckWanted", followsUncheckedWork: true },
];

/** The changes that a task may not make: those that it must take back or claim, and those that wait for a person. */
function sortChanges(situation: Situation, task: Task, { dialogue }: TaskEntry, changes: readonly Change[]) {
  const [rules, { files }] = [rulesOf(situation, task), situation.written];
  const { strays, needPerson } = judgeChanges(rules, files, changes);
  const claims = dialogue.report?.claims ?? [];
  const claimOf = (changed: string) =>
    claims.find(({ path }) => changed === path || changed.startsWith(path.replace(/\/?$/, "/")));
  const isAskedFor = (path: string): boolean =>
    claimOf(path) !== undefined && claimVerdict(rules, files, path) === "person";
  const paths = [...needPerson, ...strays.map(({ path }) => path).filter(isAskedFor)];
  return {
    strays: strays.filter(({ path }) => !isAskedFor(path)),
    forPerson: paths.map((path) => ({ path, reason: claimOf(path)?.reason ?? "" })),
  };
}

/** For changes that a hook or the check has added to, which nobody is asked about. */
export function scopeFailureOf(situation: Situation, task: Task, changes: readonly Change[]): TaskFailure | undefined {
  const { strays, needPerson } = judgeChanges(rulesOf(situation, task), situation.written.files, changes);
  const all = [...strays, ...needPerson.map((path) => ({ path, heldBy: [], text: "It is protected." }))];
  return all.length > 0 ? strayFailure(all, {}) : undefined;
}

function strayFailure(strays: readonly RunStray[], { returnsTo }: Offer): TaskFailure {
  const paths = series(
    strays.map(({ path }) => path),
    "and",
    MOST_NAMED,
  );
  const wayOut = returnsTo ? 'grant it with "orchplan allow"' : "claim it if the task needs it";
  return {
    kind: "stray",
    text: `It changed ${paths}, outside its scope. Take that back, or ${wayOut}.`,
    output: strays
      .slice(0, MOST_NAMED)
      .map(({ path, text }) => `${path}: ${text}`)
      .join("\n"),
  };
}

function emptyFailure(
  task: Task,
  { dialogue: { report } }: TaskEntry,
  changes: readonly Change[],
  { returnsTo }: Offer,
) {
  if (changes.length > 0 || task.role === "checkpoint" || report?.outcome === "unchanged") return undefined;
  // Both the agent and, once its retries are spent, the person read this.
  const wayOut = returnsTo
    ? "Do the work, or mark the task as done if it needs no change."
    : 'A task that needs no change is done only if its agent says "Outcome: unchanged" and why, or a person marks it as done.';
  // An agent that did nothing has usually said why, as when it lacked a permission.
  const output = report?.text.split("\n").slice(-40).join("\n") || undefined;
  return { kind: "empty", text: `It changed no file. ${wayOut}`, output } satisfies TaskFailure;
}

function missingFailure(
  { sources }: Situation,
  task: Task,
  { dialogue: { report }, lastFailure }: TaskEntry,
  seal: Extract<Seal, { kind: "sealed" }>,
  { returnsTo, anyway }: Offer,
): TaskFailure | undefined {
  const missing = filesToCreate(task, sources).filter((path) => !seal.has(path));
  const hasSaidWhy =
    !returnsTo && lastFailure?.kind === "missing" && report?.outcome !== undefined && report.text !== "";
  if (missing.length === 0 || anyway || hasSaidWhy || returnsTo?.kind === "review") return undefined;
  const wayOut = returnsTo ? "finish it with --anyway" : "say why the task does without";
  return {
    kind: "missing",
    text: `The task says to create ${series(missing, "and", MOST_NAMED)}, which it has not. Do that, or ${wayOut}.`,
  };
}
