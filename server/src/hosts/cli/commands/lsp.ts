import type { Command } from "commander";

export function addLspCommand(program: Command): void {
  program
    .command("lsp")
    .description("run the language server, for any editor")
    .option("--stdio", "talk over standard input and output (the default)")
    .option("--clientProcessId <pid>", "end when this process does")
    .action(async () => {
      // The protocol library takes its transport from the arguments.
      if (!process.argv.includes("--stdio")) process.argv.push("--stdio");
      await import("../../lsp/main");
    });
}
