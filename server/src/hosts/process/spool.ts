// A pipe would break when OrchPlan is killed, and take the agent with it. So OrchPlan listens through a file.
import { appendFileSync, createReadStream, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { noteInLog } from "./logs";

const CHUNK_BYTES = 256 * 1024;
const POLL_MS = 40;

/** The bytes are only lent: the next call overwrites them. */
export type OutputListener = (bytes: Buffer) => void;

/** An empty file beside the log, for one stream of a command. */
export async function newSpool(log: string, stream: "stdout" | "stderr"): Promise<string> {
  const spool = `${log}.${stream}`;
  if (existsSync(spool)) {
    noteInLog(log, `The whole ${stream} of the command that was running when OrchPlan was killed:`);
    for await (const bytes of createReadStream(spool)) appendFileSync(log, bytes as Buffer);
    rmSync(spool);
  }
  mkdirSync(dirname(spool), { recursive: true });
  writeFileSync(spool, "", { mode: 0o600 });
  return spool;
}

/** Copies a spool to the log and the listener as it grows, up to what it holds at `end`. Then removes it. */
export async function followSpool(spool: string, log: string, listener: OutputListener, end: AbortSignal) {
  const file = await open(spool, "r");
  const buffer = Buffer.alloc(CHUNK_BYTES);
  try {
    for (let position = 0, hasEnded = false; !hasEnded;) {
      await pause(POLL_MS, undefined, { signal: end }).catch(() => undefined);
      hasEnded = end.aborted;
      // A process that escaped its group could write for ever, so the size is taken once for each round.
      const { size } = await file.stat();
      while (position < size) {
        const { bytesRead } = await file.read({ buffer, position });
        if (bytesRead === 0) break;
        position += bytesRead;
        appendFileSync(log, buffer.subarray(0, bytesRead));
        listener(buffer.subarray(0, bytesRead));
      }
    }
  } finally {
    await file.close();
    rmSync(spool, { force: true, maxRetries: 5 });
  }
}
