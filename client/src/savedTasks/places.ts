import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { type Command, Diagnostic, DiagnosticSeverity, Location, Range, Uri } from "vscode";
import { withTilde } from "../../../server/src/audit/report/outline";
import type { Finding } from "../../../server/src/protocol/audit";

export const PROMPT_SCHEME = "orchplan-prompt";

/** The path names the tab; the query names the task. */
export const promptUri = (task: string): Uri =>
  Uri.from({ scheme: PROMPT_SCHEME, path: `/${task.replace(/[\\/]/g, "-").replace(":", "/")}.md`, query: task });

/** A finding in a store that is no text file, such as the crontab, is shown in the task's prompt. */
export function locationOf(finding: Finding): Location {
  const inFile = isAbsolute(finding.file) && !finding.file.endsWith(".db");
  const { line = 1, column = 1, endLine = 1, endColumn = 1 } = (inFile ? finding : finding.inPrompt) ?? {};
  const uri = inFile ? Uri.file(finding.file) : promptUri(finding.taskKeys[0] ?? "");
  return new Location(uri, new Range(line - 1, column - 1, endLine - 1, endColumn - 1));
}

export const opening = (uri: Uri, selection?: Range): Command => ({
  command: "vscode.open",
  title: "Open",
  arguments: [uri, { selection }],
});

// The editor keeps its own hints out of Problems, where these belong.
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Information,
};

export function diagnosticOf(
  range: Range,
  { code, severity, message }: Pick<Finding, "code" | "severity" | "message">,
): Diagnostic {
  return Object.assign(new Diagnostic(range, withTilde(message, homedir()), SEVERITIES[severity]), {
    code,
    source: "orchplan",
  });
}
