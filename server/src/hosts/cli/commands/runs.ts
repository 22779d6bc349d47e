// The flags of the commands that carry a plan out. What they do is in `runActions.ts`, which loads only when one is used.
import { type Command, InvalidArgumentError, Option } from "commander";
import { Refusal } from "../../../base/refusal";
import { dollars, milliseconds, wholeNumberFrom } from "../../runs/amounts";
import { formatOption, listOption, withSchedulingFlags } from "../input";
import type { GuardFlags } from "./guardActions";
import type { RunFlags } from "./runActions";
import type { ReportFlags } from "./steeringActions";

const FILE = "the task file; it may be left out in a task's worktree, or if the repository has one run";
const AGENTS = ["claude", "codex", "gemini"];

const actions = () => import("./runActions");

const parsedBy =
  <Value>(parse: (text: string) => Value) =>
  (text: string): Value => {
    try {
      return parse(text);
    } catch (error) {
      throw error instanceof Refusal ? new InvalidArgumentError(error.message) : error;
    }
  };

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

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
      .option("--message <text>", "the message of a landed commit, in which {id} and {title} are filled in");
  const beginning = (each: Command): Command =>
    withLandingFlags(withSchedulingFlags(each))
      .option("--base <branch>", "the branch on which work lands (default: the one that is checked out)")
      .option("--setup <command>", "prepare each worktree with this")
      .option("--again", "do the tasks once more that an earlier run has landed");
  const validateOption = () =>
    new Option("--validate", "also run the commands that the document gives as a task's validation");

  beginning(command("run", "carry the plan out: an agent in a worktree for each task, and land what passes"))
    .option(
      "--agent <agent>",
      `${AGENTS.join(", ")}, each also as NAME:MODEL; acp:COMMAND; or a command line that reads the brief`,
    )
    .option(
      "--agent-for <name=agent>",
      "another agent for the tasks with this id, workstream or role; repeatable",
      repeated,
    )
    .option("--allow <prefix>", "let the agent run commands that begin so; repeatable", repeated)
    .option("--budget <dollars>", "start no turn of an agent once this is spent", parsedBy(dollars))
    .option("--strict-scope", "let only a person grant a file outside a task's scope")
    .option("--no-strict-scope", "grant claims at once again")
    .option("--review", "stop each task for your review once it has passed the check")
    .option("--no-review", "land without a review again")
    .option("--reviewer <agent>", "have a second agent judge each task's changes first")
    .addOption(
      new Option("--branch <name>", "make this branch from where you are, switch to it and land there").conflicts(
        "base",
      ),
    )
    .option("--jobs <n>", "the most agents at one time (default: 4)", parsedBy(wholeNumberFrom(1)))
    .option(
      "--retries <n>",
      "how often a task goes back for one kind of failure (default: 1)",
      parsedBy(wholeNumberFrom(0)),
    )
    .option("--timeout <time>", "stop an agent or a check after this long, such as 20m", parsedBy(milliseconds))
    .addOption(validateOption())
    .option("--dry-run", "say what would run, and change nothing")
    .action(async (file: string | undefined, flags: RunFlags) => (await import("./runPlanAction")).run(file, flags));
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
    .option("--anyway", "land it though its agent was interrupted, a file is missing or its text has changed")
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
  const onTask = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument("[file]", FILE)
      .argument("[id]", "the task")
      .addOption(listOption());
  const steering =
    (name: "reply" | "allow" | "undo" | "diff" | "log") =>
    async (_file: unknown, ...rest: unknown[]) => {
      const self = rest.at(-1) as Command;
      await (await import("./steeringActions"))[name](self.args, self.opts());
    };
  onTask("reply", "answer a task's question, or send its work back with a comment")
    .argument("[text]", "what its agent is to hear")
    .addOption(formatOption(["text", "json"]))
    .action(steering("reply"));
  onTask("allow", "grant a task files outside its scope")
    .argument("[paths...]", "from the project root")
    .addOption(formatOption(["text", "json"]))
    .action(steering("allow"));
  onTask("diff", "show a task's changes, landed or not").action(steering("diff"));
  onTask("log", "show what a task's agent did and said")
    .option("--follow", "go on until the task comes to rest")
    .action(steering("log"));
  onTask("undo", "revert a landed task through the queue, and hold it")
    .option("--with-dependants", "also revert the landed tasks that depend on it")
    .addOption(formatOption(["text", "json"]))
    .action(steering("undo"));
  program
    .command("report")
    .description("tell the last run, also after it has ended, with what needs a look first")
    .argument("[file]", FILE)
    .addOption(listOption())
    .addOption(formatOption(["text", "markdown", "html", "json"]))
    .action(async (file: string | undefined, flags: ReportFlags) =>
      (await import("./steeringActions")).report(file, flags),
    );
  command("end", "end the run; worktrees and branches with unlanded work stay, and so does its report")
    .addOption(listOption())
    .option("--tick", "tick the finished tasks off in the task file")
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
