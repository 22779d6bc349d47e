import type { Command } from "commander";
import { provenanceOf } from "../../node/documents";
import { toOrchPlan } from "../../output/orchPlan";
import { decisionTrace } from "../../output/trace";
import { formatOption, loadPlan, type PlanFlags, withPlanFlags } from "../input";
import { note, print, printJson } from "../output";

const formats = ["yaml", "json", "text"] as const;

export function addPlanCommand(program: Command): void {
  withPlanFlags(program.command("plan"))
    .description("schedule a task list: the plan goes to standard output, the trace to standard error")
    .argument("<file>", 'a task file, or "-" for standard input')
    .addOption(formatOption(formats))
    .action(async (path: string, flags: PlanFlags & { format: (typeof formats)[number] }) => {
      const { analysis, plan } = await loadPlan(path, flags);
      const provenance = provenanceOf(analysis, plan, path);
      if (flags.format === "json") printJson(toOrchPlan(plan, provenance));
      else if (flags.format === "yaml") print((await import("../../output/yaml")).toYaml(toOrchPlan(plan, provenance)));
      else print((await import("../../output/table")).planTable(plan));
      note(decisionTrace(plan, provenance.locator));
    });
}
