// Brings a journal up to date with what git, the system and the plan's file show. A command that only looks applies these
// events in memory, and one that writes appends them, so the two cannot disagree.
import type { WorkFacts } from "../facts";
import type { CommitFate, Landing, ProcessIdentity } from "../work";
import { holderOf, isUnbegun, openWorkOf } from "./entries";
import type { RunEvent } from "./events";
import { planChanges, reopening } from "./identity";
import { landingsThatCount } from "./landings";
import { inTurn, type Situation } from "./situation";
import type { JournalState, TaskEntry } from "./state";
import { entryOfTask } from "./taskStates";

export interface GitFacts {
  /** The length of the journal when they were gathered. */
  readonly asOf: number;
  /** By key. */
  readonly work: ReadonlyMap<string, WorkFacts>;
  readonly landings: readonly Landing[];
  /** Of the commits that `recordedCommits` gives. */
  readonly fates: ReadonlyMap<string, CommitFate>;
}

export type IsAlive = (process: ProcessIdentity | undefined) => boolean;

export const observe = (situation: Situation, facts: GitFacts, isAlive: IsAlive): RunEvent[] =>
  inTurn(situation, [
    ({ journal }) => endedProcesses(journal, facts, isAlive),
    ({ journal }) => [...journal.tasks.values()].flatMap((entry) => changeOfWork(situation.journal, entry, facts)),
    (current) =>
      inTurn(
        current,
        [...current.journal.tasks.values()].flatMap((entry) => changeOfLanding(situation.journal, entry, facts)),
      ),
    ({ journal, written }) => planChanges(written.tasks, journal),
    (current) => earlierLandings(current, facts),
  ]);

export function recordedCommits({ tasks, queue }: JournalState): string[] {
  const landed = [...tasks.values()].flatMap(({ phase, presence }) =>
    phase.kind === "done" && presence !== "superseded" ? (phase.commit ?? []) : [],
  );
  return [...landed, ...(queue.trial?.passed?.candidates.map(({ commit }) => commit) ?? [])];
}

/** Work that was merged by hand is still watched, since its worker may go on. */
export const watchedWorkOf = (entry: TaskEntry) =>
  entry.phase.kind === "done" && entry.phase.reason === "merged" && entry.phase.before && entry.presence === "listed"
    ? entry.work
    : openWorkOf(entry);

function endedProcesses(journal: JournalState, facts: GitFacts, isAlive: IsAlive): RunEvent[] {
  const { trial } = journal.queue;
  // Whether a killed call had published its stack is known only once git has been asked about that very stack.
  const isKnown = trial?.passed?.candidates.every(({ commit }) => facts.fates.has(commit)) ?? true;
  const isTrialOver = trial !== undefined && isKnown && !isAlive(trial.holder) && !isAlive(trial.command);
  const published = isTrialOver && trial.purpose === "landing" ? (trial.passed?.candidates ?? []) : [];
  const landed = published.filter(({ commit }) => facts.fates.get(commit) !== "gone");
  const events: RunEvent[] = landed.map(({ key, commit, changed }) => {
    const { phase } = journal.tasks.get(key) ?? {};
    const sealed = phase && "sealed" in phase ? phase.sealed : undefined;
    const reason = changed.length > 0 ? "landed" : "unchanged";
    return { kind: "finished", key, reason, commit, changed, sealed, isChecked: trial?.passed?.isChecked };
  });
  if (isTrialOver) events.push({ kind: "trialEnded" });
  const settled = new Set(isTrialOver ? landed.map(({ key }) => key) : trial?.keys);
  for (const entry of journal.tasks.values()) {
    const holder = holderOf(entry);
    if (holder && !settled.has(entry.key) && !isAlive(holder) && !isAlive(entry.command))
      events.push({ kind: "interrupted", key: entry.key });
  }
  if (journal.runner && !isAlive(journal.runner)) events.push({ kind: "runnerEnded" });
  return events;
}

/** The entry had changed since the facts were gathered, before this look added anything. */
const isStale = ({ tasks }: JournalState, key: string, { asOf }: GitFacts): boolean =>
  (tasks.get(key)?.changedBy ?? Infinity) > asOf;

function changeOfWork(before: JournalState, entry: TaskEntry, facts: GitFacts): RunEvent[] {
  const { key, phase } = entry;
  const [work, found] = [watchedWorkOf(entry), facts.work.get(key)];
  if (!work || !found || isStale(before, key, facts) || holderOf(entry)) return [];
  if (phase.kind === "done") return !found.isMerged && found.changes.length > 0 ? [{ kind: "restored", key }] : [];
  if (found.isMerged) {
    const merged = { reason: "merged", commit: found.mergedBy, changed: [], keepsWorktree: true } as const;
    return [{ kind: "finished", key, isFound: true, ...merged }];
  }
  // One that no worker has had is made again when the task is taken up.
  const isLost = !found.hasWorktree && entry.dialogue.briefedText !== undefined;
  if (!isLost || phase.kind === "failed" || phase.kind === "held") return [];
  const wayOut = found.tip
    ? "Start it again to go on from its last commit."
    : "Start it again, or mark it as done if its work was merged.";
  const failure = { kind: "worktree", text: `Its worktree ${work.worktree} is gone. ${wayOut}` } as const;
  return [{ kind: "failed", key, failure, next: "agent", isLost: true }];
}

/** A step of its own for each task, since each takes a new key. */
function changeOfLanding(
  before: JournalState,
  entry: TaskEntry,
  facts: GitFacts,
): ((situation: Situation) => RunEvent[])[] {
  const { key, phase, presence } = entry;
  if (phase.kind !== "done" || !phase.commit || presence === "superseded" || isStale(before, key, facts)) return [];
  const { commit } = phase;
  const fate = facts.fates.get(commit) ?? "present";
  if (fate === "present") return [];
  const step = ({ journal }: Situation): RunEvent[] => {
    if (journal.tasks.get(key)?.phase !== phase) return [];
    if (fate === "gone" && phase.before && entry.work) return [{ kind: "restored", key }];
    const reopened = reopening(journal, entry, fate === "gone" ? [] : [commit]);
    return fate === "gone" ? [reopened] : [reopened, heldAfterRevert(reopened.newKey, commit)];
  };
  return [step];
}

export const heldAfterRevert = (key: string, commit: string): RunEvent => ({
  kind: "held",
  key,
  because: `Its commit ${commit.slice(0, 7)} was reverted. To do it again, mark it as open.`,
});

/** What the base's own history says, from a run that has ended, from another clone, or from a kill at the last moment. */
function earlierLandings(situation: Situation, { landings }: GitFacts): RunEvent[] {
  if (landings.length === 0) return [];
  return [...landingsThatCount(situation, landings)].flatMap(([task, { commit, changed, isReverted }]): RunEvent[] => {
    const entry = entryOfTask(situation.states, task);
    const { key, phase } = entry;
    if (phase.kind === "done" || holderOf(entry)) return [];
    if (isReverted) return phase.kind === "idle" && !task.done ? [heldAfterRevert(key, commit)] : [];
    const reason = changed.length > 0 ? "landed" : "unchanged";
    return [{ kind: "finished", key, reason, commit, changed, isFound: true, keepsWorktree: !isUnbegun(phase) }];
  });
}
