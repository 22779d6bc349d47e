/** Each is stated in docs/audit.md. */
export const LIMITS = {
  /** A skill, a reference, a script or an instruction file. */
  textBytes: 1_000_000,
  /** A scheduler's record or an agent's configuration. */
  recordBytes: 20_000_000,
  databaseBytes: 500_000_000,
  promptLength: 100_000,
  /** Anything longer is not taken for a path. */
  pathLength: 1_000,
  /** Links from a prompt to the farthest skill or reference. */
  skillDepth: 1_000,
  /** Folders searched under one skills folder. */
  skillFolders: 20_000,
  /** Scripts that call scripts, and commands inside commands. */
  shellDepth: 16,
  /** Tasks that an agent judges in one turn, unless more than these share skills. */
  judgedAtOnce: 10,
  /** Characters of prompts, skills and instructions in one brief. The rest is only in the agent's folder. */
  quotedInBrief: 200_000,
  /** For one answer of an agent. */
  judgingMinutes: 20,
} as const;
