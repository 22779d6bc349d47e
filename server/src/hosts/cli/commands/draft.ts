import type { Command } from "commander";
import { formatOption, rootOption } from "../input";
import type { DraftFlags } from "./draftAction";

export function addDraftCommand(program: Command): void {
  program
    .command("draft")
    .description("have your agent read the repository and write a plan for a goal; nothing is run")
    .argument("[goal...]", "what you want done, in your own words")
    .option(
      "--agent <agent>",
      "claude, codex or gemini (also NAME:MODEL), acp:COMMAND, or a command line (default: git's orchplan.agent)",
    )
    .option(
      "--from <file>",
      'an issue, a specification or a plan in prose, or "-" for standard input; repeatable',
      (file: string, earlier: string[] | undefined) => [...(earlier ?? []), file],
    )
    .option("--out <file>", "the plan's file, which must not exist (default: tasks.md, or the next free name)")
    .addOption(rootOption())
    .addOption(formatOption(["text", "json"]))
    .action(async (goal: string[], flags: DraftFlags) => (await import("./draftAction")).draft(goal.join(" "), flags));
}
