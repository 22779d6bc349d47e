import { dirname, relative } from "node:path";
import { version } from "../../../../package.json";
import type { Analysis } from "../../planner/analysis";
import { gitRoot } from "../node/diskFiles";
import { readExplanations } from "../node/explanations";
import { githubAnnotation, toSarif } from "../../planner/output/ci";
import { type Diagnostic, toDiagnostics } from "../../planner/output/diagnostics";
import { print, printJson } from "./output";

export const checkFormats = ["text", "json", "sarif", "github"] as const;
export type CheckFormat = (typeof checkFormats)[number];

/** All that a report needs. Analyses are many times larger, and a run may check thousands of files. */
export interface CheckedFile {
  readonly text: string;
  readonly listCount: number;
  readonly diagnostics: readonly Diagnostic[];
}

export const checkedFile = (analysis: Analysis, path: string): CheckedFile => ({
  text: analysis.text,
  listCount: analysis.plans.length,
  diagnostics: toDiagnostics(analysis, path),
});

/** `files` are those with a list; `fileCount` also counts those without. */
export async function report(format: CheckFormat, files: readonly CheckedFile[], fileCount: number): Promise<void> {
  const diagnostics = files.flatMap((file) => file.diagnostics);
  if (format === "json") printJson(diagnostics);
  else if (format === "sarif") printJson(toSarif(diagnostics.map(fromGitRoot), version, readExplanations()));
  else if (format === "text") (await import("./excerpts")).printExcerpts(files, fileCount);
  else if (diagnostics.length > 0) print(diagnostics.map(fromGitRoot).map(githubAnnotation).join("\n"));
}

/** Code hosts look for a reported file from the root of the repository, wherever the command ran. */
function fromGitRoot(diagnostic: Diagnostic): Diagnostic {
  const root = gitRoot(dirname(diagnostic.file));
  return root ? { ...diagnostic, file: relative(root, diagnostic.file) } : diagnostic;
}
