import type { Command } from "commander";
import { Refusal } from "../../../base/refusal";
import { loadImport } from "../../../planner/output";
import { formatLabels } from "../../../planner";
import { openDocument, withPlace } from "../../node/loader";
import { listOption, readStandardInput, STDIN } from "../input";
import { note, print } from "../output";

export function addImportCommand(program: Command): void {
  const sources = formatLabels().filter((label) => !label.startsWith("$"));
  program
    .command("import")
    .description("write a checklist or another tool's plan as a $select list; what changes is told on standard error")
    .argument("<file>", `a checklist, a plan (${sources.join(", ")}), or "-" for standard input`)
    .addOption(listOption())
    .option("--parallel", "where the order is merely the file's, keep only the order that the text shows")
    .action(async (path: string, { list, parallel }: { list?: number; parallel?: boolean }) => {
      const request = { path, text: path === STDIN ? await readStandardInput() : undefined };
      const opened = openDocument(request, { parallel, mode: "new" });
      const { importList } = await loadImport();
      try {
        const { text, notes } = importList(opened.analysis, list);
        print(text);
        notes.forEach(note);
      } catch (error) {
        throw error instanceof Refusal ? withPlace(opened, error) : error;
      }
    });
}
