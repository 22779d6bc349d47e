import type { CodeLens } from "vscode-languageserver";
import { headline } from "../../planner/insight/summary";
import { PREVIEW_COMMAND } from "../../protocol/lists";
import { toRange } from "./convert";
import { aboutDocument } from "./requests";
import type { Session, Snapshot } from "./session";

export function serveCodeLenses(session: Session): void {
  session.connection.onCodeLens(aboutDocument(session, (snapshot) => codeLenses(session, snapshot)));
}

function codeLenses(session: Session, { document, analysis, settings }: Snapshot): CodeLens[] {
  const canPreview = session.extras.commands?.includes(PREVIEW_COMMAND);
  const isLeftAlone = analysis.options.specKit === false && analysis.plans[0]?.list.kind === "spec-kit";
  return (settings.shows.codeLens && !isLeftAlone ? analysis.plans : []).map((plan, index) => ({
    range: toRange(document, plan.list.anchor),
    command: canPreview
      ? { title: `${headline(plan)} · Preview`, command: PREVIEW_COMMAND, arguments: [document.uri, index] }
      : { title: headline(plan), command: "" },
  }));
}
