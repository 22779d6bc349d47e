import { type Command, Option } from "commander";
import { relative, sep } from "node:path";
import { Projects } from "../../node/documents";
import { requireTask } from "../../../planner/output/explanation";
import { findTask, type Plan } from "../../../planner/schedule/plan";
import { normalizeId } from "../../../planner/formats/model";
import { formatOption, loadPlan, type PlanFlags, STDIN, withPlanFlags } from "../input";
import { note, print, printJson } from "../output";

type Flags = PlanFlags & { readonly format: "text" | "json" };

export function addHandoffCommands(program: Command): void {
  const onList = (name: string, description: string): Command =>
    withPlanFlags(program.command(name))
      .description(description)
      .argument("<file>", 'a task file, or "-" for standard input');

  onList("brief", "print a ready prompt for the agent that does one task")
    .argument("<id>", "the task")
    .action(printBrief);
  onList("next", "list the tasks that can start now, and say why the others wait")
    .addOption(idsOption("--done <ids>", "the finished tasks, separated by commas"))
    .addOption(idsOption("--running <ids>", "the tasks under way, which hold their locks"))
    .addOption(formatOption(["text", "json"]))
    .action(printNext);
  onList("verify", "compare git's changes with a task's scope; the status is 1 if a file is outside it")
    .argument("<id>", "the task")
    .option("--base <ref>", "also count the commits made since the work left this branch or commit")
    .addOption(formatOption(["text", "json"]))
    .action(printVerification);
  program
    .command("mcp")
    .description("run the Model Context Protocol server on standard input and output, for agents")
    .action(async () => {
      await import("../../mcp/main");
    });
}

const idsOption = (flags: string, description: string): Option =>
  new Option(flags, description).argParser((value, earlier: string[] | undefined) => [...(earlier ?? []), value]);

/** An id may hold a comma itself, and a script may have no id to give. */
const idsIn = (plan: Plan, values: readonly string[] = []): string[] =>
  values
    .flatMap((value) => (findTask(plan, normalizeId(value)) ? value : value.split(/[,\n]/)))
    .filter((id) => id.trim());

async function printBrief(file: string, id: string, flags: PlanFlags): Promise<void> {
  const [{ plan }, { brief }] = await Promise.all([loadPlan(file, flags), import("../../../planner/run/brief")]);
  const path = relative(new Projects(flags.root).rootOf(file), file).replaceAll(sep, "/");
  print(brief(plan, requireTask(plan, id), file === STDIN ? undefined : { path, list: flags.list ?? 1 }));
}

async function printNext(file: string, flags: Flags & { done?: string[]; running?: string[] }): Promise<void> {
  const [{ plan }, { next, nextText }] = await Promise.all([
    loadPlan(file, flags),
    import("../../../planner/run/next"),
  ]);
  report(flags, next(plan, idsIn(plan, flags.done), idsIn(plan, flags.running)), nextText);
}

async function printVerification(file: string, id: string, flags: Flags & { base?: string }): Promise<void> {
  const [{ verifyCheckout }, { verdictText }] = await Promise.all([
    import("../../node/verify"),
    import("../../../planner/run/verify"),
  ]);
  const target = { file: file === STDIN ? undefined : file, id, root: flags.root, base: flags.base };
  const verification = verifyCheckout(await loadPlan(file, flags), target);
  report(flags, verification, verdictText);
  if (!verification.ok) process.exitCode = 1;
}

function report<Result extends { warnings: string[] }>(
  { format }: Flags,
  result: Result,
  toText: (result: Result) => string,
): void {
  if (format === "json") printJson(result);
  else {
    print(toText(result));
    result.warnings.forEach(note);
  }
}
