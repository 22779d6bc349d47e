import { URI } from "vscode-uri";
import { SourceMap } from "../../planner";
import { PlanLocator } from "./locator";
import type { Session } from "./session";
import { toDiagnostic } from "./toDiagnostic";
import type { BrokenConfig } from "./workspace/configuration";

/** Shows a project file's findings while it governs an open document. An open one is checked as documents are. */
export function reportBrokenConfigs(session: Session): void {
  let shown = new Map<string, BrokenConfig>();
  const update = (closing?: string): void => {
    const open = new Set(session.documents.keys().flatMap((uri) => (uri === closing ? [] : URI.parse(uri).toString())));
    const broken = session.states.flatMap(({ settings }) => settings.brokenConfig ?? []);
    const due = new Map(broken.filter(({ uri }) => !open.has(uri)).map((config) => [config.uri, config]));
    for (const uri of new Set([...shown.keys(), ...due.keys()])) {
      const config = due.get(uri);
      if (open.has(uri) || config === shown.get(uri)) continue;
      const sources = new SourceMap([{ path: "", text: config?.text ?? "" }]);
      const locator = new PlanLocator({ sources, document: sources.fileAt(0) }, uri);
      const diagnostics = config?.findings.map((finding) => toDiagnostic(session, locator, finding)) ?? [];
      void session.connection.sendDiagnostics({ uri, diagnostics });
    }
    shown = due;
  };
  session.onConfigured(() => update());
  session.documents.onDidClose(({ document }) => update(document.uri));
}
