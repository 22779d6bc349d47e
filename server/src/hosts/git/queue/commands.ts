// Runs the check and the validations, and takes away what they leave.
import type { Worktree } from "../repository";
import type { Shell, ShellResult, Site } from "../site";
import { pathsOf } from "../work/inspect";
import { noteCheckOutput } from "../work/leftOut";
import { runCommand } from "../worktrees/setup";
import type { QueueCheckout } from "./checkout";

export interface CheckCommand {
  readonly command: string;
  /** The task, if it runs for only one. */
  readonly id?: string;
}

export type FailedCommand = CheckCommand & ShellResult;

export async function firstFailureOf(
  site: Site,
  worktree: Worktree,
  commands: readonly CheckCommand[],
  shell: Shell,
): Promise<FailedCommand | undefined> {
  for (const { command, id } of commands) {
    const result = await runCommand(site, worktree, command, shell, id === undefined ? {} : { ORCHPLAN_TASK: id });
    if (!result.ok) return { command, id, ...result };
  }
  return undefined;
}

/** `look` sees the tracked files that were changed, before they are put back. */
export async function runInQueue<Seen>(
  queue: QueueCheckout,
  commands: readonly CheckCommand[],
  shell: Shell,
  look?: (changed: string[]) => Seen,
): Promise<{ failed?: FailedCommand; seen?: Seen }> {
  if (commands.length === 0) return {};
  const head = await queue.head();
  await queue.readyForCheck(head);
  const failed = await firstFailureOf(queue.site, queue.worktree, commands, shell);
  const litter = await queue.litter();
  const seen = look?.(pathsOf(litter.filter(({ isUntracked }) => !isUntracked)));
  noteCheckOutput(queue.site, pathsOf(litter.filter(({ isUntracked }) => isUntracked)));
  await ((await queue.head()) === head ? queue.tidyUp(litter) : queue.startAfresh(head));
  return { failed, seen };
}
