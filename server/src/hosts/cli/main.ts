import { Command, CommanderError } from "commander";
import { description, version } from "../../../../package.json";
import { Refusal } from "../../base/refusal";
import { addAuditCommands } from "./commands/audit";
import { addCheckCommand } from "./commands/check";
import { addDraftCommand } from "./commands/draft";
import { addExplainCommand } from "./commands/explain";
import { addHandoffCommands } from "./commands/handoff";
import { addImportCommand } from "./commands/import";
import { addLspCommand } from "./commands/lsp";
import { addPlanCommand } from "./commands/plan";
import { addRunCommands } from "./commands/runs";
import { note, refuse, REFUSED } from "./output";

// `orchplan plan | head` closes the pipe, which is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exit(REFUSED);
  });
}

const program = new Command("orchplan")
  .description(description)
  .version(version)
  .configureOutput({
    outputError: (text) =>
      note(
        `orchplan: ${text
          .replace(/^error: /, "")
          .trim()
          .replaceAll("\n", " ")}`,
      ),
  })
  .exitOverride();
for (const add of [
  addDraftCommand,
  addCheckCommand,
  addPlanCommand,
  addExplainCommand,
  addImportCommand,
  addRunCommands,
  addHandoffCommands,
  addAuditCommands,
  addLspCommand,
])
  add(program);

program.parseAsync().catch((error: unknown) => {
  if (error instanceof Refusal) refuse(error);
  else if (!(error instanceof CommanderError)) console.error(error);
  // A defect of ours must not pass for status 1, which means findings.
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : REFUSED;
});
