import { version } from "../../../package.json";
import type { Analysis } from "../analysis";
import { githubAnnotation, toSarif } from "../output/ci";
import type { Diagnostic } from "../output/diagnostics";
import { print, printJson } from "./output";

export const checkFormats = ["text", "json", "sarif", "github"] as const;
export type CheckFormat = (typeof checkFormats)[number];

export interface CheckedFile {
  readonly analysis: Analysis;
  readonly diagnostics: readonly Diagnostic[];
}

/** `files` are those with a list; `fileCount` also counts those without. */
export async function report(format: CheckFormat, files: readonly CheckedFile[], fileCount: number): Promise<void> {
  const diagnostics = files.flatMap((file) => file.diagnostics);
  if (format === "json") printJson(diagnostics);
  else if (format === "sarif") printJson(toSarif(diagnostics, version));
  else if (format === "text") (await import("./excerpts")).printExcerpts(files, fileCount);
  else if (diagnostics.length > 0) print(diagnostics.map(githubAnnotation).join("\n"));
}
