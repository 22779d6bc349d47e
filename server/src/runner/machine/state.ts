// The state of a run: what its journal adds up to. Only `apply` makes a new one.
import type { PlanOptions } from "../../planner/schedule/plan";
import type { Denial, Usage } from "../../protocol/agents";
import type {
  Claim,
  DoneReason,
  KeptWork,
  PhaseSpan,
  Question,
  RunNews,
  RunSettings,
  TaskFailure,
} from "../../protocol/run";
import type { PassedStack, ProcessIdentity, SealedWork, Work } from "../work";

/** JSON has no `Infinity`, so no limit is stored as the largest safe number. */
export type RunPlanOptions = Pick<PlanOptions, "cap" | "maxTasks" | "assumeDisjoint" | "parallel">;

/** One call of `run`, `start`, `finish` or `undo`. A server can have several in one process. */
export interface Holder extends ProcessIdentity {
  readonly call: number;
}

/** What an agent's last message says. All of it is data. */
export interface AgentReport {
  readonly outcome?: "done" | "unchanged" | "blocked";
  /** The message without the lines below. */
  readonly text: string;
  readonly claims: readonly Claim[];
  /** For the tasks that come later. */
  readonly notes: readonly string[];
}

/** Something that a task's agent has yet to hear. */
export type Message =
  | { readonly kind: "failure"; readonly failure: TaskFailure }
  | { readonly kind: "reply" | "objection"; readonly text: string }
  | { readonly kind: "granted"; readonly paths: readonly string[] }
  | { readonly kind: "interrupted" | "reworded" | "outcomeWanted" };

/** The terms on which work is offered for landing. */
export interface Offer {
  /** They beat those of the run. */
  readonly check?: string;
  readonly message?: string;
  readonly validate?: boolean;
  /** A person has overruled the doubts about whether it is finished. */
  readonly anyway?: boolean;
  readonly keepsWorktree?: boolean;
  /** The tree that a person was shown in review. */
  readonly approvedTree?: string;
  /** Present if a person asked: where the task returns if it does not land. */
  readonly returnsTo?: RestingPhase;
}

/** What comes next when a task is taken up again. */
export type Resumption = "agent" | "landing";

/** No process is responsible for a task in one of these. */
export type RestingPhase =
  | { readonly kind: "idle" }
  /** Its worktree was made ahead of time, and holds no work. */
  | { readonly kind: "preparedAhead" }
  | { readonly kind: "byHand" }
  | { readonly kind: "asking"; readonly question: Question; readonly isByHand?: boolean }
  | { readonly kind: "review"; readonly sealed: SealedWork; readonly objection?: string }
  /** With `isWanted`, a person has said that it should go on. */
  | { readonly kind: "stopped"; readonly next: Resumption; readonly isWanted?: boolean }
  /** With `isLost` nothing went wrong in the work: its worktree is gone, or was never completed. */
  | { readonly kind: "failed"; readonly failure: TaskFailure; readonly next: Resumption; readonly isLost?: boolean }
  | { readonly kind: "held"; readonly because: string; readonly before: RestingPhase }
  | {
      readonly kind: "done";
      readonly reason: Exclude<DoneReason, "file">;
      /** The commit that landed it or, if it was merged by hand, one of the base that has its work. */
      readonly commit?: string;
      readonly changed: readonly string[];
      readonly isChecked?: boolean;
      readonly sealed?: SealedWork;
      /** Its worktree stays until the run ends. */
      readonly keepsWorktree?: boolean;
      /** Where it returns if a mark is taken away, or if work that was merged goes on. */
      readonly before?: RestingPhase;
    };

type Step =
  | { readonly kind: "preparingAhead" }
  | { readonly kind: "preparing"; readonly next: Resumption | "person" }
  /** It waits for a free agent, or for the end of its agent's usage limit. */
  | { readonly kind: "due" | "paused" }
  /** It has an agent's place, and its worktree is ready for a turn. */
  | { readonly kind: "prepared" | "working" }
  | { readonly kind: "offered" | "sealing"; readonly offer: Offer }
  /** A reviewing agent is to judge it, or is doing so. */
  | { readonly kind: "dueForJudging" | "judging"; readonly offer: Offer; readonly sealed: SealedWork }
  | {
      readonly kind: "queued" | "checking";
      readonly offer: Offer;
      readonly sealed: SealedWork;
      /** Its number in the line. */
      readonly place: number;
      /** How often the base has moved while it was being checked. */
      readonly moves: number;
    };

/** A call of OrchPlan is responsible for a task in one of these. */
export type ActivePhase = Step & { readonly holder: Holder };

export type Phase = RestingPhase | ActivePhase;

/** How the plan named a task when it was last read. */
export interface TaskName {
  /** Unique in the run, and safe in the name of a branch or a file. */
  readonly key: string;
  readonly id: string;
  readonly title: string;
  /** The id only counts the task's place in the list. */
  readonly idIsImplied?: boolean;
  readonly isDoneInFile?: boolean;
}

/** All that has passed between a task and its agents. */
export interface Dialogue {
  readonly attempts: number;
  readonly agent?: string;
  readonly conversation?: { readonly id: string; readonly usage?: Usage };
  /** The digest of the task's text that its worker last saw. Absent until it has had one, and empty if unknown. */
  readonly briefedText?: string;
  readonly report?: AgentReport;
  /** What it said in every turn for later tasks. */
  readonly notes: readonly string[];
  readonly unheard: readonly Message[];
  /** What it heard in its last turn. */
  readonly lastHeard: readonly Message[];
  /** Every reply of a person, with what the agent had said before it. */
  readonly replies: readonly { readonly to?: string; readonly text: string }[];
  /** The claims that were granted. */
  readonly claims: readonly Claim[];
  /** The failures for which it was sent back since a person last took it up. Absent until its first turn since then. */
  readonly retries?: readonly TaskFailure["kind"][];
  readonly objections: number;
  readonly usage?: Usage;
  readonly denials: readonly Denial[];
}

export interface TaskEntry extends TaskName {
  /** `absent` from the plan when it was last read, or `superseded` by a new entry and kept for its old worktree. */
  readonly presence: "listed" | "absent" | "superseded";
  readonly phase: Phase;
  /** It outlasts the phases: it can be made ahead, and can stay after the landing. */
  readonly work?: Work;
  /** The set-up, agent or check that was last started for it. It can outlive its holder. */
  readonly command?: ProcessIdentity;
  /** Why it last failed to land, until it does. */
  readonly lastFailure?: TaskFailure;
  readonly dialogue: Dialogue;
  /** The landings that no longer count, since it is to be done once more. */
  readonly disregarded: readonly string[];
  /** The tick in the plan came with one of those. */
  readonly isTickIgnored?: boolean;
  readonly startedAt?: string;
  readonly endedAt?: string;
  readonly spans: readonly PhaseSpan[];
  /** The number of the last event about it. Facts that were gathered before then say nothing about it. */
  readonly changedBy: number;
}

/** What the queue's checkout is being used for. */
export interface Trial {
  readonly purpose: "landing" | "review" | "undo" | "base";
  readonly keys: readonly string[];
  readonly holder: Holder;
  readonly command?: ProcessIdentity;
  /** A check of the base was wanted after this one had begun, so its result says nothing. */
  readonly isOutdated?: boolean;
  /** Stored before the base moves to it, so that a kill in between loses nothing. */
  readonly passed?: PassedStack;
}

export interface Queue {
  readonly trial?: Trial;
  /** The parts of stacks that failed, in the order in which they are tried. */
  readonly halves: readonly (readonly string[])[];
  /** Those of the last failed stack that have yet to pass. If all do, the check is flaky. */
  readonly suspects: readonly string[];
  readonly base:
    | { readonly kind: "unknown" | "passing" }
    | { readonly kind: "due"; readonly followsUncheckedWork: boolean }
    | { readonly kind: "failing"; readonly failure: TaskFailure; readonly followsUncheckedWork: boolean };
}

/** Where a run is. Paths have `/`. */
export interface RunPlace {
  /** The checkout where the run began, from the repository's common git folder. */
  readonly checkout: string;
  /** The task file and the project root, from the top of a checkout. */
  readonly file: string;
  readonly root: string;
  /** From 1. */
  readonly list: number;
}

export interface JournalState extends RunPlace {
  readonly base: string;
  /** The branch that the checkout was on when the run began, whose plan counts. */
  readonly planBranch?: string;
  readonly startedAt: string;
  readonly planOptions: RunPlanOptions;
  readonly settings: RunSettings;
  readonly runner?: Holder;
  /** Why the runner starts no more agents. */
  readonly halt?: string;
  /** How many tasks in a row have failed with a plain command that changed nothing. */
  readonly idleFailures: number;
  /** By the agent's name. `count` is how many limits it has met in a row. */
  readonly limits: ReadonlyMap<string, { readonly until: string; readonly count: number; readonly text: string }>;
  /** What all agents have used since the run began. */
  readonly usage?: Usage;
  readonly queue: Queue;
  /** By key. */
  readonly tasks: ReadonlyMap<string, TaskEntry>;
  /** The work that stayed when the run ended. */
  readonly kept?: readonly KeptWork[];
  readonly news: readonly RunNews[];
  /** How many events it is the sum of. */
  readonly length: number;
}
