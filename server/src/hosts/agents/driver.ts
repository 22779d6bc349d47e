// The one interface to every kind of agent. Runs, drafts and the audit share it.
import type { Activity, Denial, TurnEnding, Usage } from "../../protocol/agents";
import type { ProcessIdentity } from "../../runner/journal";

/** What an agent may do, besides what the user's own settings allow. No driver turns a sandbox or permissions off. */
export type Access =
  | {
      readonly kind: "edit";
      /** Each may be run as it stands, or with more arguments. Git's reading commands need not be among them. */
      readonly commands: readonly string[];
      /** The command line of the pre-edit hook, for an agent that can take one with no install. */
      readonly guard?: string;
      /** Why a file, by its absolute path, may not be edited. For an agent that asks before it edits. */
      readonly whyNotEdit?: (file: string) => Promise<string | undefined>;
    }
  /** It may read its folder, and neither write nor run anything, as far as it can be held to that. */
  | { readonly kind: "read" };

export interface Conversation {
  readonly id: string;
  /** What it had used when its last turn ended, since some agents give only totals. */
  readonly usage?: Usage;
}

export interface Turn {
  /** All that an agent needs that has seen nothing else. */
  readonly prompt: string;
  /** To go on where an earlier turn left off. If that conversation is lost, a new one begins with `prompt`. */
  readonly followUp?: { readonly conversation: Conversation; readonly message: string };
  readonly folder: string;
  /**
   * The user's own checkout, whose trust the folder inherits. Absent if OrchPlan made the folder and all that is in it.
   * An agent that only reads is then also kept from the user's hooks, and from any shell.
   */
  readonly checkout?: string;
  /** The agent's whole environment. */
  readonly env: NodeJS.ProcessEnv;
  readonly access: Access;
  /** A folder that exists, for the files that a driver hands to its program. */
  readonly scratch: string;
  /** All that the program prints is added to this file as it is, broken lines too. */
  readonly log: string;
  readonly timeoutMs?: number;
  /** Ends the agent and its children. The turn then ends as `cancelled`. */
  readonly signal?: AbortSignal;
  /** The program waits for this where it can, so that a later OrchPlan can tell whether it still lives. */
  readonly onProcess?: (process: ProcessIdentity) => Promise<void>;
  /** As soon as there is a conversation that could be continued after a kill. */
  readonly onConversation?: (id: string) => void;
  readonly onActivity?: (activity: Activity) => void;
  /** What this turn has used so far. */
  readonly onUsage?: (usage: Usage) => void;
}

export interface TurnResult {
  readonly ending: TurnEnding;
  /** The agent's last message, or the end of a plain command's standard output. It is bounded. */
  readonly message: string;
  /** The last lines that it printed which a person can read, for when the turn went badly. */
  readonly output: string;
  readonly conversation?: Conversation;
  /** Of this turn alone. */
  readonly usage?: Usage;
  readonly denials: readonly Denial[];
}

export interface Agent {
  /** As the user gave it: `claude:opus`, `acp:opencode acp` or a command line. */
  readonly name: string;
  readonly keepsConversation: boolean;
  readonly givesCost: boolean;
  /** Whether it has a mode that OrchPlan can switch on, in which it cannot write. */
  readonly canBeHeldToReading: boolean;
  /** A sentence with the cause and the way out, if it is plain beforehand that no turn could work. */
  whyUnusable(checkout?: string): Promise<string | undefined>;
  /** Never throws for anything that the agent does. */
  takeTurn(turn: Turn): Promise<TurnResult>;
}
