// The JSON of `orchplan audit`. Other programs read it: add to it, but change nothing.
import type { Location } from "../../base/text/positions";
import type { Code, Severity } from "../checks/codes";
import type { JudgingSummary } from "../judging/judgement";
import type { SourceOwner } from "../ownership";
import type { Place } from "../reading/passage";
import type { PastRun } from "../schedule/missedRuns";
import type { AgentName, OwnerName, ClaimAnswer } from "../task";

export interface Claims<T> {
  readonly saved: T;
  readonly available: T;
  readonly ran: T;
}

export interface TaskReport {
  readonly owner: OwnerName;
  readonly id: string;
  /** `owner:id`, which no other task has. */
  readonly key: string;
  readonly name: string;
  readonly state: "active" | "paused";
  readonly file: string;
  readonly line: number;
  readonly prompt?: string;
  readonly promptFile?: string;
  readonly schedule?: {
    readonly rule: string;
    readonly words: string;
    readonly timeZone: string;
    /** ISO times; the first is the scheduler's own where it gives one. None while paused. */
    readonly nextRuns: readonly string[];
  };
  /** The latest ten runs, oldest first. `fired` is a start without a known result. `at` is an ISO time. */
  readonly recentRuns: readonly { readonly at?: string; readonly outcome: PastRun["outcome"] }[];
  readonly destinations: readonly string[];
  readonly worktree: boolean;
  readonly agent: AgentName;
  readonly model?: string;
  readonly effort?: string;
  readonly permissions: string;
  readonly instructions: readonly string[];
  /** All that resolved, at any depth. `usedBy` is the path of the skill through which one was reached. */
  readonly skills: readonly {
    readonly name: string;
    readonly path: string;
    readonly sourceOwner: SourceOwner;
    readonly usedBy?: string;
  }[];
  readonly resources: readonly string[];
  readonly claims: Claims<ClaimAnswer>;
  readonly evidence: Claims<string>;
  readonly conclusion: string;
  /** Why `orchplan repair` cannot write its prompt. */
  readonly notRepairable?: string;
  /** Present if an agent has judged it. `proposal` is the new prompt that the agent offers. */
  readonly judgement?: { readonly agent: string; readonly proposal?: string };
}

export interface Finding extends Place {
  /** The same in every audit for as long as the fault lasts, even when its line moves or its message changes. */
  readonly id: string;
  readonly code: Code;
  readonly severity: Severity;
  readonly message: string;
  /** The ids, and the keys, of the tasks that depend on the source. */
  readonly tasks: readonly string[];
  readonly taskKeys: readonly string[];
  readonly sourceOwner: SourceOwner;
  /** `repair` the text; `configure` the task in its scheduler; `route` to the source's owner; or only `cite`. */
  readonly action: "repair" | "configure" | "route" | "cite";
  /** In the first task's prompt, the words that have the fault or lead to it. */
  readonly inPrompt?: Location;
  /** The skill whose files have the fault. */
  readonly skill?: string;
  /** From the first of the tasks to the source, when that is not the task itself. */
  readonly via?: readonly string[];
  /** Where it was met, for a fault that depends on the folder. */
  readonly destinations?: readonly string[];
  /** For a missing skill that is named in several places: all of them, starting with the finding's own. */
  readonly places?: readonly FindingPlace[];
  /** For an `agent_judgement`: the agent whose opinion it is. */
  readonly judgedBy?: string;
}

/** One of a finding's places, with the tasks that depend on that text and its owner. */
export type FindingPlace = Place &
  Pick<Finding, "tasks" | "taskKeys" | "sourceOwner" | "action" | "inPrompt" | "skill">;

export interface AuditReport {
  readonly scope: {
    readonly auditedAt: string;
    readonly home: string;
    readonly timeZone: string;
    /** The tasks that were asked for; none means all. */
    readonly requested: readonly string[];
    readonly examined: readonly string[];
  };
  readonly tasks: readonly TaskReport[];
  readonly findings: readonly Finding[];
  readonly excluded: readonly {
    readonly id: string;
    readonly owner: string;
    readonly reason: string;
    readonly file?: string;
  }[];
  readonly evidenceLimits: readonly string[];
  /** Only with `--judge`. */
  readonly judging?: JudgingSummary;
}
