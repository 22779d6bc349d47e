import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import type { Analysis } from "../../planner/analysis";
import { toDiagnostic } from "./diagnostics";
import type { Session } from "./session";

/** Shows a project file's faults while it governs an open document. An open one is checked as documents are. */
export function reportConfigFaults(session: Session): void {
  let shown = new Map<string, Analysis>();
  const update = (closing?: string): void => {
    const open = new Set(session.documents.keys().flatMap((uri) => (uri === closing ? [] : URI.parse(uri).toString())));
    const broken = session.states.flatMap(({ settings }) => settings.brokenConfig ?? []);
    const due = new Map(broken.filter(({ uri }) => !open.has(uri)).map(({ uri, analysis }) => [uri, analysis]));
    for (const uri of new Set([...shown.keys(), ...due.keys()])) {
      const analysis = due.get(uri);
      if (open.has(uri) || analysis === shown.get(uri)) continue;
      const document = TextDocument.create(uri, "jsonc", 0, analysis?.text ?? "");
      const diagnostics = analysis?.findings.map((finding) => toDiagnostic(session, document, finding)) ?? [];
      void session.connection.sendDiagnostics({ uri, diagnostics });
    }
    shown = due;
  };
  session.onConfigured(() => update());
  session.documents.onDidClose(({ document }) => update(document.uri));
}
