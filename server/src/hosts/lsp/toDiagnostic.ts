import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import type { Finding, Related } from "../../planner";
import { EXPLAIN_CODE_COMMAND } from "../../protocol/lists";
import type { PlanLocator } from "./locator";
import type { Session } from "./session";

const severities = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function toDiagnostic(
  session: Session,
  locator: PlanLocator,
  { span, severity, code, message, related = [] }: Finding,
): Diagnostic {
  const supports = session.capabilities.textDocument?.publishDiagnostics;
  const href = supports?.codeDescriptionSupport ? explanationOf(session, code) : undefined;
  const toInformation = (each: Related) => ({ location: locator.locationOf(each.span), message: each.message });
  return {
    range: locator.rangeOf(span),
    severity: severities[severity],
    source: "orchplan",
    code,
    message,
    codeDescription: href ? { href } : undefined,
    relatedInformation: supports?.relatedInformation && related.length > 0 ? related.map(toInformation) : undefined,
  };
}

function explanationOf(session: Session, code: string): string | undefined {
  if (session.extras.commands?.includes(EXPLAIN_CODE_COMMAND))
    return `command:${EXPLAIN_CODE_COMMAND}?${encodeURIComponent(JSON.stringify([code]))}`;
  return session.explanations && `${session.explanations}/${code}.md`;
}
