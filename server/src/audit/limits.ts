/** Each is far above real use, and is stated in docs/audit.md. */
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
} as const;
