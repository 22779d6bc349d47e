import type { Command } from "commander";
import { explain, explanationText } from "../../../planner/output";
import { formatOption, loadPlan, type PlanFlags, withPlanFlags } from "../input";
import { print, printJson } from "../output";

export function addExplainCommand(program: Command): void {
  withPlanFlags(program.command("explain"))
    .description("say why each task is in its wave, and which edits would shorten the plan")
    .argument("<file>", 'a task file or folder, or "-" for standard input')
    .argument("[id]", "explain this task alone")
    .addOption(formatOption(["text", "json"]))
    .action(async (path: string, id: string | undefined, flags: PlanFlags & { format: string }) => {
      const explanation = explain((await loadPlan(path, flags)).plan, id);
      if (flags.format === "json") printJson(explanation);
      else print(explanationText(explanation, id !== undefined));
    });
}
