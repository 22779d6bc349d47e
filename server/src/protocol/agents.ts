// What is shown of an agent's work, whichever program does it.

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** In dollars. Absent if the agent gives no cost. */
  cost?: number;
}

/** One thing that an agent did. Its text is the agent's own, and so is data. */
export interface Activity {
  kind: "says" | "reads" | "edits" | "runs" | "denied" | "other";
  /** The words, the file from the agent's folder, or the command. */
  text: string;
}

/** Something that an agent tried and was not allowed. */
export interface Denial {
  kind: "command" | "edit" | "tool";
  text: string;
}

export type TurnEnding =
  | { readonly kind: "answered" | "cancelled" | "timedOut" }
  /** `resetsAt` is in milliseconds since 1970, if the agent named a time. */
  | { readonly kind: "limited"; readonly text: string; readonly resetsAt?: number }
  /** It has no login, or cannot start at all. The text has the cause and the way out. */
  | { readonly kind: "unusable"; readonly text: string }
  /** The text reads after "The agent": "ended with status 1". */
  | { readonly kind: "failed"; readonly text: string };
