import { createHash } from "node:crypto";
import { createServer } from "node:net";
import { withLock } from "../locks";
import type { Worktree } from "../repository";
import { changeNotes, readNotes } from "./notes";
import { linkedGitFolders } from "./registry";

/** Below the ports that systems hand out by themselves. */
const FIRST_PORT = 20_000;
const BLOCKS = 1000;
const BLOCK_SIZE = 10;
const MOST_PROBED_BLOCKS = 50;

/** Where nothing may listen at all, as in a sandbox, no port is in use. */
const isInUse = (port: number): Promise<boolean> =>
  new Promise((resolve) => {
    const server = createServer();
    server.on("error", (error: NodeJS.ErrnoException) => resolve(error.code === "EADDRINUSE"));
    server.listen({ port, host: "127.0.0.1", exclusive: true }, () => server.close(() => resolve(false)));
  });

/** Gives a worktree ten free ports that no other has. The search begins by its path, to keep repositories apart too. */
export async function givePorts(worktree: Worktree): Promise<void> {
  if (readNotes(worktree).port !== undefined) return;
  await withLock(worktree.commonFolder, "worktrees", async () => {
    const taken = new Set(linkedGitFolders(worktree.commonFolder).map((gitFolder) => readNotes({ gitFolder }).port));
    const firstBlock = createHash("sha256").update(worktree.top).digest().readUInt16BE();
    const candidates = Array.from(
      { length: BLOCKS },
      (_, step) => FIRST_PORT + ((firstBlock + step) % BLOCKS) * BLOCK_SIZE,
    );
    for (const port of candidates.filter((each) => !taken.has(each)).slice(0, MOST_PROBED_BLOCKS)) {
      const answers = await Promise.all(Array.from({ length: BLOCK_SIZE }, (_, offset) => isInUse(port + offset)));
      if (answers.includes(true)) continue;
      changeNotes(worktree, { port });
      return;
    }
  });
}
