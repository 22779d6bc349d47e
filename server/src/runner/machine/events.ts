// What a journal holds. Every later release must read these. Each says what happened, never what should follow, so a
// journal adds up to the same state under any later policy.
import type { Denial, Usage } from "../../protocol/agents";
import type { Claim, KeptWork, Question, RunSettings, TaskFailure } from "../../protocol/run";
import type { PassedStack, ProcessIdentity, SealedWork, Work } from "../work";
import type {
  AgentReport,
  Dialogue,
  Holder,
  Message,
  Offer,
  Phase,
  Resumption,
  RunPlace,
  RunPlanOptions,
  TaskEntry,
  TaskName,
  Trial,
} from "./state";

export const JOURNAL_VERSION = 2;

export type DonePhase = Extract<Phase, { kind: "done" }>;

export type RunLevelEvent =
  /** A run whose work is over begins anew with a second one, and keeps what it knows. */
  | { kind: "begun"; place: RunPlace; base: string; planBranch?: string }
  | { kind: "migrated"; tasks: TaskEntry[]; runner?: Holder }
  | { kind: "settingsGiven"; settings: RunSettings; planOptions: RunPlanOptions }
  /** Only what differs from the last reading. */
  | { kind: "planRead"; named: TaskName[]; gone: string[] }
  | { kind: "runnerBegan"; holder: Holder }
  | { kind: "runnerEnded" }
  | { kind: "ended"; kept: KeptWork[] }
  | { kind: "halted"; text: string }
  | { kind: "limitMet"; agent: string; until: string; text: string }
  | { kind: "noted"; text: string }
  /** The task is to be done once more, under a new key. */
  | { kind: "reopened"; key: string; newKey: string; disregarded: string[] };

export type QueueEvent =
  | { kind: "baseCheckWanted"; followsUncheckedWork: boolean }
  | { kind: "baseChecked"; failure?: TaskFailure }
  | { kind: "trialBegan"; purpose: Trial["purpose"]; keys: string[]; holder: Holder }
  | { kind: "trialCommandBegan"; process: ProcessIdentity }
  | { kind: "stackPassed"; stack: PassedStack }
  /** With `isBlameless` it passed its check, and could not be published. */
  | { kind: "stackFailed"; keys: string[]; halves: string[][]; isBlameless?: boolean }
  /** Whatever is still being checked goes back to its place in the line. */
  | { kind: "trialEnded"; hasBaseMoved?: boolean };

export type TaskEvent = { key: string } & (
  | { kind: "aheadBegan"; holder: Holder }
  | { kind: "aheadEnded" }
  | { kind: "takenUp"; holder: Holder; next: Resumption | "person" }
  | { kind: "workPlaced"; work: Work }
  | { kind: "workRemoved" }
  | { kind: "prepared" }
  | { kind: "handedToPerson"; digest: string }
  | { kind: "commandBegan"; process: ProcessIdentity }
  | { kind: "turnBegan"; agent: string; digest: string }
  | { kind: "conversationBegan"; id: string }
  | {
      kind: "turnEnded";
      /** Absent if the agent was cut off, and so has yet to hear what it was told. */
      report?: AgentReport;
      /** It could not work at all, so this was no attempt. */
      isVoid?: boolean;
      conversation?: Dialogue["conversation"];
      usage?: Usage;
      denials?: readonly Denial[];
    }
  | { kind: "claimsGranted"; claims: Claim[] }
  | { kind: "asked"; question: Question; isByHand?: boolean; failure?: TaskFailure }
  | { kind: "sentBack"; message: Message; usesRetry?: boolean }
  | { kind: "paused" }
  | { kind: "offered"; holder: Holder; offer: Offer }
  | { kind: "sealBegan" }
  | { kind: "judgeWanted" | "queued"; sealed: SealedWork }
  | { kind: "judgingBegan" }
  | { kind: "judgingEnded"; usage?: Usage }
  | { kind: "reviewAsked"; sealed: SealedWork; objection?: string; failure?: TaskFailure }
  /** A person's `finish` did not land it. */
  | { kind: "refused"; failure: TaskFailure }
  | { kind: "failed"; failure: TaskFailure; next: Resumption; isLost?: boolean; changedNothing?: boolean }
  | { kind: "interrupted" }
  /** With `isFound`, git showed it: no call of this run brought it about. */
  | ({ kind: "finished"; isFound?: boolean } & Omit<DonePhase, "kind" | "before">)
  | { kind: "held"; because: string }
  /** A mark is taken away, or work that was merged by hand has gone on. */
  | { kind: "restored" }
  | { kind: "replied"; text: string }
  | { kind: "resumed"; next: Resumption; message?: Message }
);

export type RunEvent = RunLevelEvent | QueueEvent | TaskEvent;

/** One line of a journal. */
export type RecordedEvent = RunEvent & { at: string };
