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
