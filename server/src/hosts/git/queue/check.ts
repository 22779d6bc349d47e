// The third step of a landing: the check, on the top of a stack.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { remember } from "../../../base/memo";
import { quote } from "../../../base/text/words";
import type { TaskFailure } from "../../../protocol/run";
import type { PassedStack } from "../../../runner";
import { pathFromRoot } from "../checkout";
import { statsOf } from "../files";
import { fullDiskText, isDiskFull } from "../git";
import { hooksOf } from "../hooks";
import type { Shell, Site } from "../site";
import { freshenSetup } from "../worktrees/setup";
import { QueueCheckout } from "./checkout";
import { type CheckCommand, type FailedCommand, runInQueue } from "./commands";
import { habitOf } from "./commit";
import { blameFor, tryInWorktree } from "./diagnose";
import { lacksOf } from "./lacks";
import { buildStack, type Layer, type Stack, type StackEntry, type StackTerms } from "./stack";

export interface CheckTerms {
  readonly check?: string;
  readonly shell: Shell;
  /** Ends the wait for another run's check. */
  readonly signal?: AbortSignal;
}

export type Verdict =
  | { readonly kind: "passed"; readonly stack: PassedStack }
  | { readonly kind: "failed"; readonly keys: string[]; readonly failure: TaskFailure };

export interface CheckedStack {
  readonly refused: { key: string; failure: TaskFailure }[];
  readonly notes: string[];
  /** Absent if no entry could be stacked. */
  readonly verdict?: Verdict;
}

function commandsFor(check: string | undefined, layers: readonly Layer[]): CheckCommand[] {
  const only = layers.length === 1 ? layers[0]?.entry.task.id : undefined;
  const validations = layers.flatMap(({ entry }) =>
    entry.validations.map((command) => ({ command, id: entry.task.id })),
  );
  return [...(check ? [{ command: check, id: only }] : []), ...validations];
}

/** The tasks' files that the check rewrote. A file that several changed goes with the last of them. */
function rewritesAmong({ top, site }: QueueCheckout, layers: readonly Layer[], paths: readonly string[]) {
  const rewrites = new Map<string, Map<string, Buffer>>();
  for (const path of paths) {
    const layer = layers.findLast(({ changed }) => changed.includes(pathFromRoot(site.root, path)));
    if (layer && statsOf(join(top, path))?.isFile())
      remember(rewrites, layer.key, () => new Map<string, Buffer>()).set(path, readFileSync(join(top, path)));
  }
  return rewrites;
}

export const checkStack = (
  site: Site,
  entries: readonly StackEntry[],
  { check, shell, signal, baseIsFailing }: CheckTerms & { readonly baseIsFailing: boolean },
): Promise<CheckedStack> =>
  QueueCheckout.use(site, signal, async (queue, baseTip) => {
    const hooks = await hooksOf(site);
    const terms: StackTerms = { queue, baseTip, hooks, habit: await habitOf(site, baseTip, hooks), shell };
    let stack = await buildStack(terms, entries);
    const { refused } = stack;
    if (stack.layers.length === 0) return { refused, notes: [] };

    const commands = commandsFor(check, stack.layers);
    const first = await runInQueue(queue, commands, shell, (paths) => rewritesAmong(queue, stack.layers, paths));
    let { failed } = first;
    if (first.seen?.size) {
      const stacked = stack.layers.map(({ entry }) => entry);
      stack = await buildStack({ ...terms, rewrites: first.seen }, stacked);
      refused.push(...stack.refused);
      // One task's rewritten file may hold the lines of another that is no longer in the stack.
      if (stack.layers.length < stacked.length) return { refused, notes: [] };
      ({ failed } = await runInQueue(queue, commands, shell));
    }
    const candidates = stack.layers.map(({ key, commit, changed }) => ({ key, commit, changed }));
    const passed: Verdict = { kind: "passed", stack: { onto: baseTip, candidates, isChecked: commands.length > 0 } };
    if (!failed) return { refused, notes: [], verdict: passed };

    const finding = await findCause(terms, stack, { commands, failed, baseIsFailing });
    if (typeof finding === "string") return { refused, notes: [finding], verdict: passed };
    return {
      refused,
      notes: [],
      verdict: { kind: "failed", keys: candidates.map(({ key }) => key), failure: finding },
    };
  });

/** Gives the failure, or a note if the check has passed after all. */
async function findCause(
  { queue, shell }: StackTerms,
  { layers, setupFailure }: Stack,
  given: { commands: readonly CheckCommand[]; failed: FailedCommand; baseIsFailing: boolean },
): Promise<TaskFailure | string> {
  const { site } = queue;
  const { commands, failed, baseIsFailing } = given;
  const { command, ending, output } = failed;
  if (isDiskFull(output)) return { kind: "worktree", text: fullDiskText(queue.top), output };
  const fact = `With ${site.base} merged in, the check \`${command}\` ${ending}.`;
  const advice = baseIsFailing
    ? `It fails on ${site.base} alone too, and must pass before anything lands.`
    : "Make it pass.";
  const plain: TaskFailure = { kind: "check", text: `${fact} ${advice}`, output };
  const [only, another] = layers;
  if (!only || another) return plain;
  if (setupFailure)
    return {
      ...setupFailure,
      text: `The set-up \`${site.setup}\` fails, and without it so does the check. Mend it, or give another --setup.`,
    };

  const lack = baseIsFailing ? (await lacksOf(queue, failed)).find(({ isNamed }) => isNamed) : undefined;
  if (lack) return { kind: "setup", text: `${fact} It fails on ${site.base} alone too. ${lack.hint}`, output };

  const there = await tryInWorktree(site, only.entry, failed, shell);
  if (there.kind === "obstacle") return there.failure;
  if (there.kind === "failed") return plain;
  await queue.forgetEarlierChecks();
  if ((await runInQueue(queue, commands, shell)).failed) return blameFor(queue, only.entry, there, failed);
  return `The check \`${command}\` failed once with the work of ${quote(only.entry.task.id)} and then passed, so it is flaky.`;
}

/** Checks the base alone. */
export const checkBase = (site: Site, { check, shell, signal }: CheckTerms): Promise<TaskFailure | undefined> =>
  QueueCheckout.use(site, signal, async (queue) => {
    const setup = await freshenSetup(site, queue.worktree, shell);
    if ("failure" in setup) return setup.failure;
    const { failed } = await runInQueue(queue, commandsFor(check, []), shell);
    if (!failed) return undefined;
    const fact = `The check \`${failed.command}\` ${failed.ending} on ${site.base} itself.`;
    const hints = (await lacksOf(queue, failed)).map(({ hint }) => hint);
    return { kind: "check", text: [fact, ...hints].join(" "), output: failed.output };
  });
