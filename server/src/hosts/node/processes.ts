import { execFile, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { constants, existsSync, openSync, readFileSync, writeSync } from "node:fs";
import { tmpdir, uptime } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { groupBy } from "../../base/collections";
import { once } from "../../base/memo";
import type { ProcessIdentity } from "../../runner/journal";
import { programPath } from "./programPath";

const GRACE_MS = 3_000;
const BOOT_TIME_SLACK_S = 120;
/** libuv has always taken this flag on Windows, but `fs.constants` of Node 20 lacks it. */
const UV_FS_O_TEMPORARY = 0x40;

const bootTime = (): number => Math.round(Date.now() / 1000 - uptime());

function signalReaches(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** When a process began, or nothing if it has ended. Windows tells only when the system did. */
function startOf(pid: number): string | undefined {
  if (!signalReaches(pid, 0)) return undefined;
  if (process.platform === "win32") return String(bootTime());
  if (process.platform !== "linux") {
    const env = { LC_ALL: "C", TZ: "UTC" };
    return (
      spawnSync("/bin/ps", ["-o", "lstart=", "-p", String(pid)], { encoding: "utf8", env }).stdout.trim() || undefined
    );
  }
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    // In a container nobody may reap an orphan, which then stays a zombie.
    return fields[0] === "Z" ? undefined : fields[19];
  } catch {
    return undefined;
  }
}

export const identityOf = (pid: number): ProcessIdentity => ({ pid, started: startOf(pid) ?? "" });

/** Windows deletes this file when the last process that has it open ends, however it ends. */
export function openHeldFile(content: string | Uint8Array): { path: string; descriptor: number } {
  const path = join(tmpdir(), `orchplan-held-${randomUUID()}`);
  const descriptor = openSync(path, constants.O_CREAT | constants.O_EXCL | constants.O_RDWR | UV_FS_O_TEMPORARY);
  const bytes = Buffer.from(content);
  // A write at a given position leaves the reader at the start.
  writeSync(descriptor, bytes, 0, bytes.length, 0);
  return { path, descriptor };
}

export const thisProcess = once((): ProcessIdentity => ({
  ...identityOf(process.pid),
  ...(process.platform === "win32" && { heldFile: openHeldFile("").path }),
}));

export function isAlive(identity: ProcessIdentity | undefined): identity is ProcessIdentity {
  if (!identity) return false;
  const { pid, started, heldFile } = identity;
  if (process.platform !== "win32") return started === (pid === process.pid ? thisProcess().started : startOf(pid));
  // A power cut leaves the file behind.
  const isSameBoot = Math.abs(bootTime() - Number(started)) < BOOT_TIME_SLACK_S;
  return isSameBoot && (heldFile === undefined ? signalReaches(pid, 0) : existsSync(heldFile));
}

function outputOf(name: string, args: readonly string[]): Promise<string> {
  const program = programPath(name);
  return new Promise((resolve) => {
    if (program === undefined) resolve("");
    else execFile(program, args, { windowsHide: true }, (_, output) => resolve(output));
  });
}

/** Agents run their own commands in new process groups, which a signal to the agent's group would miss. */
async function descendantsOf(pid: number): Promise<number[]> {
  const rows = [...(await outputOf("ps", ["-A", "-o", "pid=", "-o", "ppid="])).matchAll(/(\d+) +(\d+)/g)];
  const children = groupBy(rows, ([, , parent]) => Number(parent));
  const found = new Set([pid]);
  for (const parent of found) for (const [, child] of children.get(parent) ?? []) found.add(Number(child));
  return [...found];
}

/** Ends a process that leads a group of its own, and all that it started. They get a moment to end by themselves. */
export async function endProcessTree(pid: number): Promise<void> {
  if (process.platform === "win32") {
    await outputOf("taskkill", ["/pid", String(pid), "/t", "/f"]);
    // If taskkill is missing or was refused, the caller must still not wait for ever.
    signalReaches(pid, "SIGKILL");
    return;
  }
  const tree = (await descendantsOf(pid)).map(identityOf);
  const signalAll = (signal: NodeJS.Signals): void => {
    for (const target of [-pid, ...tree.filter(isAlive).map((each) => each.pid)]) signalReaches(target, signal);
  };
  signalAll("SIGTERM");
  for (const deadline = Date.now() + GRACE_MS; tree.some(isAlive) && Date.now() < deadline;) await pause(25);
  signalAll("SIGKILL");
}

/** Ends what a command left running in its group, which could otherwise write to a worktree while it lands. */
export function endLeftovers(pid: number): void {
  if (process.platform !== "win32") signalReaches(-pid, "SIGKILL");
}
