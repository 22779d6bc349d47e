// Commits what is staged in the queue's checkout, with the hooks of the user's checkout.
import type { TaskFailure } from "../../../protocol/run";
import { type CommitHabit, commitHabitOf, LANDING_PATTERN } from "../../../runner";
import { lastLines } from "../../process/logs";
import { gitAnswer, type GitResult, linesOf, outsideCauseOf, tryGit, WRITES } from "../git";
import type { Hooks } from "../hooks";
import type { Site } from "../site";
import { environmentOf } from "../worktrees/setup";
import type { QueueCheckout } from "./checkout";
import { MISSING_PROGRAM } from "./lacks";

const SUBJECTS_READ = 30;
const COMMIT_HOOKS = ["pre-commit", "prepare-commit-msg", "commit-msg"];
const NO_SIGNATURE = /failed to sign|failed to write commit object|Please tell me who you are/;

export async function habitOf(site: Site, baseTip: string, hooks: Hooks): Promise<CommitHabit> {
  const flags = [`--max-count=${SUBJECTS_READ}`, "--no-merges", "--no-show-signature", "--format=%s"];
  const log = await gitAnswer(site.anyFolder, [
    "log",
    ...flags,
    "--invert-grep",
    `--grep=${LANDING_PATTERN}`,
    baseTip,
    "--",
  ]);
  return commitHabitOf(linesOf(log), hooks.textOf("commit-msg"));
}

/** Offers the messages in turn. `own` are the paths that a hook may tidy, as formatters do before they refuse. */
export function commitStaged(
  queue: QueueCheckout,
  hooks: Hooks,
  messages: readonly string[],
  own: readonly string[],
): Promise<TaskFailure | undefined> {
  const commit = () => offerMessages(queue, hooks, messages, own);
  return COMMIT_HOOKS.some((name) => hooks.has(name)) ? queue.onBranch(commit) : commit();
}

/** With nothing staged. A hook that then refuses in the same words has not judged the task's work. */
export async function refusalOfAnyCommit(
  queue: QueueCheckout,
  hooks: Hooks,
  { output }: TaskFailure,
): Promise<TaskFailure | undefined> {
  const idle = await queue.onBranch(() => runPreCommitHook(queue, hooks));
  await queue.tidyUp(await queue.litter());
  if (idle.ok || lastLines(idle.output + idle.errors) !== output) return undefined;
  const text = `The pre-commit hook refuses every commit in ${queue.top}, whatever it holds. See to its message, then finish again.`;
  return { kind: "checkout", text, output };
}

const runPreCommitHook = ({ site, top }: QueueCheckout, hooks: Hooks): Promise<GitResult> =>
  tryGit(top, [...hooks.flags, "hook", "run", "--ignore-missing", "pre-commit"], {
    ...WRITES,
    env: environmentOf(site, { worktree: top }),
  });

async function offerMessages(
  queue: QueueCheckout,
  hooks: Hooks,
  messages: readonly string[],
  own: readonly string[],
): Promise<TaskFailure | undefined> {
  const { site, top } = queue;
  const options = { ...WRITES, env: environmentOf(site, { worktree: top }) };
  const flags = [...hooks.flags, "-c", "maintenance.auto=false"];
  const commit = (input = "") =>
    tryGit(top, [...flags, "commit", "--quiet", "--allow-empty", "--cleanup=whitespace", "--file=-"], {
      ...options,
      input,
    });
  const failure = (kind: TaskFailure["kind"], text: string, { output, errors }: GitResult): TaskFailure => ({
    kind,
    text,
    output: lastLines(output + errors),
  });

  let result = await commit(messages[0]);
  if (result.ok) return undefined;
  const tidied = (await queue.litter()).filter(({ path, isUnstaged }) => isUnstaged && own.includes(path));
  if (tidied.length > 0) {
    await queue.stage(tidied.map(({ path }) => path));
    result = await commit(messages[0]);
    if (result.ok) return undefined;
  }
  const cause = outsideCauseOf(top, result.errors);
  if (cause) return failure("worktree", cause, result);
  if (NO_SIGNATURE.test(result.errors))
    return failure("checkout", "Git could not sign the commit. See to its message, then finish again.", result);

  const content = await runPreCommitHook(queue, hooks);
  if (!content.ok && MISSING_PROGRAM.test(content.errors) && !site.setup)
    return failure(
      "setup",
      "The pre-commit hook needs a program that a new checkout lacks. Give a --setup that installs it.",
      content,
    );
  if (!content.ok) return failure("commit", "The pre-commit hook refused the commit. Mend what it names.", content);
  for (const message of messages.slice(1)) if ((await commit(message)).ok) return undefined;
  const [subject = ""] = messages.join("").split("\n", 1);
  return failure(
    "message",
    `A hook refused the commit message "${subject}". Give a --message that it accepts.`,
    result,
  );
}
