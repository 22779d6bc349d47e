import type { Command } from "commander";
import { basename } from "node:path";
import { decisionTrace, loadTable, loadYaml, toOrchPlan } from "../../../planner/output";
import type { CheckedPlan } from "../../../planner";
import { defaultTaskFile } from "../../node/defaultTaskFile";
import { pathOfPlan } from "../../node/loader";
import { provenanceOf } from "../../node/operations";
import { formatOption, loadPlan, type PlanFlags, withPlanFlags } from "../input";
import { note, print, printJson } from "../output";

const formats = ["yaml", "json", "text", "mermaid", "svg", "html"] as const;

export function addPlanCommand(program: Command): void {
  withPlanFlags(program.command("plan"))
    .description("schedule a task list: the plan goes to standard output, the trace to standard error")
    .argument(
      "[file]",
      'a task file or folder, or "-" for standard input (default: SLICES.md, else the highest plan-N.md)',
    )
    .addOption(formatOption(formats))
    .action(async (given: string | undefined, flags: PlanFlags & { format: (typeof formats)[number] }) => {
      const path = given ?? defaultTaskFile(flags.root);
      const opened = await loadPlan(path, flags);
      const { plan } = opened;
      const provenance = provenanceOf(opened);
      if (flags.format === "json") printJson(toOrchPlan(plan, provenance));
      else if (flags.format === "yaml") print((await loadYaml()).toYaml(toOrchPlan(plan, provenance)));
      else if (flags.format === "text") print((await loadTable()).planTable(plan));
      else print(await drawing(plan, flags.format, basename(pathOfPlan(opened))));
      note(decisionTrace(plan, provenance.locator));
    });
}

async function drawing(plan: CheckedPlan, format: "mermaid" | "svg" | "html", name: string): Promise<string> {
  const [{ exportPlan }, { planView }] = await Promise.all([
    import("../../../drawing/export"),
    import("../../../planner/preview"),
  ]);
  return exportPlan(format, planView(plan, name)).trimEnd();
}
