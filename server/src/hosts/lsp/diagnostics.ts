import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { headline } from "../../planner/insight/summary";
import { LISTS_CHANGED, type ListsChanged } from "../../protocol/lists";
import type { Finding } from "../../planner/rules/rule";
import { toRange } from "./convert";
import type { Session, Snapshot } from "./session";

const severities = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function toDiagnostic(
  session: Session,
  document: TextDocument,
  { span, severity, code, message, related = [] }: Finding,
): Diagnostic {
  const supports = session.capabilities.textDocument?.publishDiagnostics;
  const explanations = supports?.codeDescriptionSupport && (session.extras.explanations ?? session.host.explanations);
  const toInformation = (each: (typeof related)[number]) => ({
    location: { uri: document.uri, range: toRange(document, each.span) },
    message: each.message,
  });
  return {
    range: toRange(document, span),
    severity: severities[severity],
    source: "orchplan",
    code,
    message,
    codeDescription: explanations ? { href: `${explanations}/${code}.md` } : undefined,
    relatedInformation: supports?.relatedInformation && related.length > 0 ? related.map(toInformation) : undefined,
  };
}

/**
 * Milliseconds between two checks of one document. The keystrokes that came during a check are read in this time and
 * then checked together. It is far less than the gap between two keystrokes, so it delays nobody's typing.
 */
const REST = 4;

/** Publishes a document's diagnostics as soon as it changes, with no timer to wait out. */
export class Publisher {
  /** Documents that have changed since their check last looked. */
  private readonly changed = new Set<string>();
  private readonly checking = new Set<string>();
  private readonly withLists = new Set<string>();

  constructor(private readonly session: Session) {
    session.documents.onDidChangeContent(({ document }) => this.refresh(document.uri));
    session.documents.onDidClose(({ document: { uri, version } }) => {
      void session.connection.sendDiagnostics({ uri, diagnostics: [] });
      this.announce({ uri, version, lists: [] });
    });
  }

  refresh(uri: string): void {
    this.changed.add(uri);
    if (this.checking.has(uri)) return;
    this.checking.add(uri);
    this.check(uri)
      .catch((error: unknown) =>
        this.session.connection.console.error(String(error instanceof Error ? error.stack : error)),
      )
      .finally(() => this.checking.delete(uri));
  }

  private async check(uri: string): Promise<void> {
    while (this.changed.delete(uri)) {
      const snapshot = await this.session.settled(uri);
      if (snapshot && this.session.documents.get(uri)) this.publish(snapshot);
      await new Promise((resolve) => setTimeout(resolve, REST));
    }
  }

  private publish({ document, version, analysis }: Snapshot): void {
    const { session } = this;
    const { uri } = document;
    const diagnostics = analysis.findings.map((finding) => toDiagnostic(session, document, finding));
    void session.connection.sendDiagnostics({ uri, version, diagnostics });
    const lists = analysis.plans.map((plan) => ({
      range: toRange(document, plan.list.span),
      headline: headline(plan),
      isSelect: plan.list.kind === "list",
    }));
    this.announce({ uri, version, lists });
  }

  private announce(change: ListsChanged): void {
    const hadLists = this.withLists.delete(change.uri);
    if (change.lists.length > 0) this.withLists.add(change.uri);
    if (this.session.extras.lists && (hadLists || change.lists.length > 0))
      void this.session.connection.sendNotification(LISTS_CHANGED, change);
  }
}
