import { type Command, Option } from "commander";
import type { AuditFlags, RepairFlags } from "../savedTasks";

const home = () => new Option("--home <folder>", "read this home folder's files, and ask no scheduler's command");

export function addAuditCommands(program: Command): void {
  program
    .command("audit")
    .description("audit the agent tasks that this machine's schedulers hold; changes nothing")
    .argument("[tasks...]", "ids or titles of the tasks to audit; all by default")
    .addOption(
      new Option("--format <format>", "how to write the report").choices(["text", "json", "markdown"]).default("text"),
    )
    .addOption(
      new Option("--brief", "write a brief for your own agent to judge what rules cannot").conflicts([
        "format",
        "plan",
      ]),
    )
    .addOption(
      new Option(
        "--judge <agent>",
        "send the masked prompts and skills to this agent for its opinion: claude, codex, gemini, acp:COMMAND or a command line",
      ).conflicts(["brief", "plan", "quiet"]),
    )
    .addOption(new Option("--request <text>", "what you ask of that agent, passed on as given").conflicts("plan"))
    .addOption(new Option("--plan", "write the repairs as a $select list").conflicts("format"))
    .addOption(
      new Option("-q, --quiet", "print only warnings and errors, and nothing if there are none").conflicts([
        "format",
        "brief",
        "request",
        "plan",
      ]),
    )
    .option("--draft <file>", "check a prompt that no scheduler holds yet")
    .addOption(home())
    .action(async (tasks: string[], flags: AuditFlags, command: Command) => {
      if (flags.request !== undefined && flags.judge === undefined && command.getOptionValueSource("format") === "cli")
        command.error(
          "error: option '--request <text>' can be used with option '--format <format>' only under --judge",
        );
      await (await import("../savedTasks")).audit(tasks, flags);
    });

  program
    .command("repair")
    .description("show the diff from a saved task's prompt to a new one, and write it with --apply")
    .argument("<task>", "the task's id, or owner:id")
    .requiredOption("--prompt-file <file>", "the new text")
    .option("--skill <name>", "replace the SKILL.md of this dedicated skill instead of the prompt")
    .option("--apply", "write the change, and read it back")
    .option("--revision <revision>", "refuse unless the task is still as it was when its diff was shown")
    .addOption(home())
    .action(async (task: string, flags: RepairFlags) => (await import("../savedTasks")).repair(task, flags));
}
