import {
  Diagnostic,
  DiagnosticRelatedInformation,
  DiagnosticSeverity,
  type Location,
  Range,
  type TextDocument,
} from "vscode";
import { series } from "../../../server/src/base/text/words";
import type { Span } from "../../../server/src/base/text/span";
import type { Finding } from "../../../server/src/protocol/audit";
import { withShortPaths } from "./places";

// The editor keeps its own hints out of Problems, where these belong.
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Information,
};

export const rangeOf = (document: TextDocument, { start, end }: Span): Range =>
  new Range(document.positionAt(start), document.positionAt(end));

export function diagnosticOf(
  range: Range,
  { code, severity, message }: Pick<Finding, "code" | "severity" | "message">,
): Diagnostic {
  return Object.assign(new Diagnostic(range, withShortPaths(message), SEVERITIES[severity]), {
    code,
    source: "orchplan",
  });
}

/** One entry of Problems, with every task that the fault breaks and every other place that has it. */
export function entryOf(finding: Finding, { range }: Location, others: readonly Location[]): Diagnostic {
  const { tasks, sourceOwner } = finding;
  const isOwn = sourceOwner === "saved-task";
  const affected = isOwn && tasks.length === 1 ? "" : ` It affects ${series(tasks, "and", 10)}.`;
  const message = finding.message + affected + (isOwn ? "" : ` Its owner is ${sourceOwner}.`);
  return Object.assign(diagnosticOf(range, { ...finding, message }), {
    relatedInformation: others.map((place) => new DiagnosticRelatedInformation(place, "It is also named here.")),
  });
}
