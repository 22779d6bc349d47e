import { dirname, relative } from "node:path";
import { githubAnnotation } from "../../planner/output";
import { gitRoot } from "../node/disk";
import type { CheckReport, FileDiagnostics } from "../node/operations";
import { print, printJson } from "./output";

export const checkFormats = ["text", "json", "sarif", "github"] as const;
export type CheckFormat = (typeof checkFormats)[number];

export async function printReport(format: CheckFormat, report: CheckReport): Promise<void> {
  const { files } = report;
  if (format === "json") printJson(allDiagnostics(files));
  else if (format === "sarif") printJson((await import("./sarif")).sarifLog(files.map(fromGitRoot)));
  else if (format === "text") (await import("./excerpts")).printExcerpts(report);
  else if (files.length > 0) print(allDiagnostics(files.map(fromGitRoot)).map(githubAnnotation).join("\n"));
}

const allDiagnostics = (files: readonly FileDiagnostics[]) => files.flatMap(({ diagnostics }) => diagnostics);

/** Code hosts look for a reported file from the root of the repository, wherever the command ran. */
const fromGitRoot = ({ text, diagnostics }: FileDiagnostics): FileDiagnostics => ({
  text,
  diagnostics: diagnostics.map((diagnostic) => {
    const root = gitRoot(dirname(diagnostic.file));
    return root ? { ...diagnostic, file: relative(root, diagnostic.file) } : diagnostic;
  }),
});
