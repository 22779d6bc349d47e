import { headline } from "../../planner";
import { LISTS_CHANGED, type ListsChanged } from "../../protocol/lists";
import { ClosedMembers } from "./closedMembers";
import { planUriOf } from "./trackedAnalysis";
import type { Session, Snapshot } from "./session";
import { toDiagnostic } from "./toDiagnostic";

/**
 * Milliseconds between two checks of one document. The keystrokes that came during a check are read in this time and
 * then checked together. It is far less than the gap between two keystrokes, so it delays nobody's typing.
 */
const REST = 4;

/** Publishes a document's diagnostics as soon as it changes, with no timer to wait out. */
export class DiagnosticPublisher {
  /** Documents that have changed since their check last looked. */
  private readonly changed = new Set<string>();
  private readonly checking = new Set<string>();
  private readonly withLists = new Set<string>();
  private readonly closedMembers: ClosedMembers;

  constructor(private readonly session: Session) {
    this.closedMembers = new ClosedMembers(session);
  }

  listen(): void {
    const { session } = this;
    session.onOutdated((uri) => this.refresh(uri));
    session.addedFindings.onChanged((plan) => {
      for (const uri of session.openPlans.documentsOf(plan)) this.refresh(uri);
    });
    session.documents.onDidChangeContent(({ document }) => this.refresh(document.uri));
    session.documents.onDidClose(({ document: { uri, version } }) => {
      void session.connection.sendDiagnostics({ uri, diagnostics: [] });
      this.closedMembers.withdraw(uri);
      this.announce({ uri, version, lists: [] });
      session.openPlans.set(uri, undefined);
    });
  }

  private refresh(uri: string): void {
    this.changed.add(uri);
    if (this.checking.has(uri)) return;
    this.checking.add(uri);
    this.check(uri)
      .catch((error: unknown) => this.session.logError(error))
      .finally(() => this.checking.delete(uri));
  }

  private async check(uri: string): Promise<void> {
    while (this.changed.delete(uri)) {
      const snapshot = await this.session.settled(uri);
      if (snapshot && this.session.documents.get(uri)) this.publish(snapshot);
      await new Promise((resolve) => setTimeout(resolve, REST));
    }
  }

  private publish(snapshot: Snapshot): void {
    const { session } = this;
    const { uri, version, analysis, locator } = snapshot;
    const added = session.addedFindings.of(snapshot);
    const findings = added.length > 0 ? [...analysis.findings, ...added] : analysis.findings;
    const own = findings.filter(({ span }) => locator.isHere(span));
    const diagnostics = own.map((finding) => toDiagnostic(session, locator, finding));
    void session.connection.sendDiagnostics({ uri, version, diagnostics });
    this.closedMembers.update(snapshot, findings);
    const lists = analysis.plans.map((plan) => ({
      range: locator.rangeOf(locator.partHere(plan.list.span) ?? analysis.document ?? plan.list.span),
      headline: headline(plan),
      isSelect: plan.list.syntax !== undefined,
    }));
    this.announce({ uri, version, lists });
    session.openPlans.set(uri, lists.length > 0 ? planUriOf(snapshot) : undefined);
  }

  private announce(change: ListsChanged): void {
    const hadLists = this.withLists.delete(change.uri);
    if (change.lists.length > 0) this.withLists.add(change.uri);
    if (this.session.extras.lists && (hadLists || change.lists.length > 0))
      void this.session.connection.sendNotification(LISTS_CHANGED, change);
  }
}
