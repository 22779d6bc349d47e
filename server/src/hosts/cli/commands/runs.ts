// The flags of the commands that carry a plan out. What they do is in `runActions.ts`, which loads only when one is used.
import { type Command, InvalidArgumentError, Option } from "commander";
import { formatOption, listOption, withSchedulingFlags } from "../input";
import type { GuardFlags } from "./guardActions";
import type { RunFlags } from "./runActions";

const FILE = "the task file; it may be left out in a task's worktree, or if the repository has one run";
const AGENTS = ["claude", "codex", "gemini"];

const actions = () => import("./runActions");

const wholeNumberFrom = (least: number) => (value: string) => {
  if (/^\d{1,6}$/.test(value) && Number(value) >= least) return Number(value);
  throw new InvalidArgumentError(`Give a whole number from ${least}.`);
};

const SECONDS_PER_UNIT = new Map([
  ["", 1],
  ["s", 1],
  ["m", 60],
  ["h", 3600],
]);
const LONGEST_TIMER_MS = 2 ** 31 - 1;

function milliseconds(value: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?)([smh]?)$/.exec(value) ?? [];
  const total = Math.ceil(Number(amount) * (SECONDS_PER_UNIT.get(unit) ?? 1) * 1000);
  if (total > 0) return Math.min(total, LONGEST_TIMER_MS);
  throw new InvalidArgumentError("Give a time such as 90s, 20m or 2h.");
}

export function addRunCommands(program: Command): void {
  const command = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument("[file]", FILE)
      .addOption(formatOption(["text", "json"]));
  const withLandingFlags = (each: Command): Command =>
    each
      .option("--check <command>", "land only work that passes this, with the base merged in")
      .option("--message <text>", 'the message of a landed commit (default: "{id}: {title}")');
  const beginning = (each: Command): Command =>
    withLandingFlags(withSchedulingFlags(each))
      .option("--base <branch>", "the branch on which work lands (default: the one that is checked out)")
      .option("--setup <command>", "prepare each new worktree with this");
  const validateOption = () =>
    new Option("--validate", "also run the commands that the document gives as a task's validation");

  beginning(command("run", "carry the plan out: an agent in a worktree for each task, and land what passes"))
    .requiredOption(
      "--agent <command>",
      `the agent's command line, which gets the brief on standard input, or ${AGENTS.join(", ")}`,
    )
    .option("--jobs <n>", "the most agents at one time (default: 4)", wholeNumberFrom(1))
    .option("--retries <n>", "how often a task goes back to its agent (default: 1)", wholeNumberFrom(0))
    .option("--timeout <time>", "stop an agent or a check after this long, such as 20m", milliseconds)
    .addOption(validateOption())
    .option("--dry-run", "say what would run, and change nothing")
    .action(async (file: string | undefined, flags: RunFlags) => (await actions()).run(file, flags));
  beginning(command("start", "give each ready task, or those named, a branch and a worktree"))
    .argument("[ids...]", "the tasks")
    .option("--here", "claim the worktree that you are in")
    .action(async (file: string | undefined, ids: string[], flags: RunFlags) =>
      (await actions()).start([file, ...ids], flags),
    );
  withSchedulingFlags(
    command("status", "show every task's state, changes and strays, and every conflict; the status is 1 for trouble"),
  )
    .option("--watch", "keep it up to date")
    .action(async (file: string | undefined, flags: RunFlags) => (await actions()).status(file, flags));
  withLandingFlags(command("finish", "verify and check a task's work, and land it on the base as one commit"))
    .argument("[id]", "the task; it may be left out in its worktree")
    .addOption(listOption())
    .addOption(validateOption())
    .option("--keep", "leave the worktree and its branch")
    .action(async (file: string | undefined, id: string | undefined, flags: RunFlags) =>
      (await actions()).finish([file, id], flags),
    );
  command("mark", "say that a task is done, held or open, where git cannot know")
    .argument("[id]", "the task; it may be left out in its worktree")
    .argument("[state]", "done, held or open")
    .addOption(listOption())
    .action(async (file: string | undefined, id: string | undefined, state: string | undefined, flags: RunFlags) =>
      (await actions()).mark([file, id, state], flags),
    );
  command("end", "forget the run; worktrees and branches with unlanded work stay")
    .addOption(listOption())
    .action(async (file: string | undefined, flags: RunFlags) => (await actions()).end(file, flags));
  program
    .command("guard")
    .description(
      "the hook that stops an agent's edit outside its task's scope; it reads the hook's JSON on standard input",
    )
    .addOption(
      new Option("--install <agent>", "add the hook to that agent's settings").choices(AGENTS).conflicts("uninstall"),
    )
    .addOption(new Option("--uninstall <agent>", "take the hook out again").choices(AGENTS))
    .option("--project", "change the repository's settings, not the user's")
    .addOption(formatOption(["text", "json"]))
    .action(async (flags: GuardFlags) => (await import("./guardActions")).guard(flags));
}
