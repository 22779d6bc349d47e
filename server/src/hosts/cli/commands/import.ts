import type { Command } from "commander";
import { resolve } from "node:path";
import { Refusal } from "../../../base/refusal";
import { listOption, loadPlan } from "../input";
import { note, print } from "../output";

export function addImportCommand(program: Command): void {
  program
    .command("import")
    .description("write another tool's task file as a $select list; what is left out is told on standard error")
    .argument("<file>", 'a spec-kit, Kiro, Task Master, beads or SLICES.md file, or "-" for standard input')
    .addOption(listOption())
    .action(async (path: string, { list }: { list?: number }) => {
      const { analysis } = await loadPlan(path, { list, mode: "new" });
      const { importList } = await import("../../../planner/output/selectList");
      try {
        const { text, notes } = importList(analysis.text, resolve(path), list);
        print(text);
        notes.forEach(note);
      } catch (error) {
        throw error instanceof Refusal ? new Refusal(`${path}: ${error.message}`) : error;
      }
    });
}
