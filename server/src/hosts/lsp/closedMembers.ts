import type { Diagnostic } from "vscode-languageserver";
import { groupBy } from "../../base/collections";
import type { Finding } from "../../planner";
import { isOfSavedFolder } from "./trackedAnalysis";
import type { Session, Snapshot } from "./session";
import { toDiagnostic } from "./toDiagnostic";
import { isIgnored } from "./workspace/configuration";
import type { PlanFiles } from "./workspace/planFiles";

interface Shown {
  /** The findings that these were made from. Several open members share one analysis, which is converted once. */
  readonly findings: readonly Finding[];
  /** Each closed member's diagnostics as JSON, by path. */
  readonly members: Map<string, string>;
}

/** Shows the findings in the closed files of a plan over many files, for as long as one of its files is open. */
export class ClosedMembers {
  private readonly shown = new Map<PlanFiles, Shown>();
  private readonly planByDocument = new Map<string, PlanFiles>();

  constructor(private readonly session: Session) {}

  update(snapshot: Snapshot, findings: readonly Finding[]): void {
    const { uri, analysis, locator, planFiles, settings } = snapshot;
    if (!planFiles || !isOfSavedFolder(snapshot)) {
      this.withdraw(uri);
      return;
    }
    this.planByDocument.set(uri, planFiles);
    const { sources } = analysis;
    if (settings.isIgnored || this.shown.get(planFiles)?.findings === findings) return;
    // An editor shows a hint only in the text, which nobody sees in a closed file.
    const listed = findings.filter(({ severity }) => severity !== "hint");
    const due = new Map<string, Diagnostic[]>();
    for (const [{ path }, own] of groupBy(listed, ({ span }) => sources.fileAt(span.start))) {
      if (planFiles.openDocument(path) || isIgnored(settings.ignored, planFiles.uri.with({ path }))) continue;
      due.set(
        path,
        own.map((finding) => toDiagnostic(this.session, locator, finding)),
      );
    }
    this.shown.set(planFiles, { findings, members: this.sendChanges(planFiles, due) });
  }

  /** For a document that has closed, or is no member any more. */
  withdraw(uri: string): void {
    const plan = this.planByDocument.get(uri);
    this.planByDocument.delete(uri);
    if (!plan || [...this.planByDocument.values()].includes(plan)) return;
    this.sendChanges(plan, new Map());
    this.shown.delete(plan);
  }

  private sendChanges(plan: PlanFiles, due: ReadonlyMap<string, Diagnostic[]>): Map<string, string> {
    const before = this.shown.get(plan)?.members ?? new Map<string, string>();
    const members = new Map([...due].map(([path, diagnostics]) => [path, JSON.stringify(diagnostics)]));
    for (const path of new Set([...before.keys(), ...members.keys()])) {
      if (members.get(path) === before.get(path) || plan.openDocument(path)) continue;
      const uri = plan.uri.with({ path }).toString();
      void this.session.connection.sendDiagnostics({ uri, diagnostics: due.get(path) ?? [] });
    }
    return members;
  }
}
