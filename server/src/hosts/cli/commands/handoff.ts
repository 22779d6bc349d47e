// The flags of `brief`, `next`, `verify` and `mcp`. What they do loads only when one is used.
import { type Command, Option } from "commander";
import { formatOption, withPlanFlags } from "../input";
import type { HandoffFlags } from "./handoffActions";

type Word = string | undefined;

const actions = () => import("./handoffActions");

export function addHandoffCommands(program: Command): void {
  const onList = (name: string, description: string): Command =>
    withPlanFlags(program.command(name))
      .description(description)
      .argument("[file]", 'a task file, or "-" for standard input; in a run it may be left out');
  const ID = "the task; it may be left out in its worktree";

  onList("brief", "print a ready prompt for the agent that does one task")
    .argument("[id]", ID)
    .action(async (file: Word, id: Word, flags: HandoffFlags) => (await actions()).printBrief([file, id], flags));
  onList("next", "list the tasks that can start now, and say why the others wait")
    .addOption(idsOption("--done <ids>", "the finished tasks, separated by commas"))
    .addOption(idsOption("--running <ids>", "the tasks under way, which hold their locks"))
    .addOption(formatOption(["text", "json"]))
    .action(async (file: Word, flags: HandoffFlags) => (await actions()).printNext(file, flags));
  onList("verify", "compare git's changes with a task's scope; the status is 1 if a file is outside it")
    .argument("[id]", ID)
    .option("--base <ref>", "also count the commits made since the work left this branch or commit")
    .addOption(formatOption(["text", "json"]))
    .action(async (file: Word, id: Word, flags: HandoffFlags) =>
      (await actions()).printVerification([file, id], flags),
    );
  program
    .command("mcp")
    .description("run the Model Context Protocol server on standard input and output, for agents")
    .action(async () => {
      await import("../../mcp/main");
    });
}

const idsOption = (flags: string, description: string): Option =>
  new Option(flags, description).argParser((value, earlier: string[] | undefined) => [...(earlier ?? []), value]);
