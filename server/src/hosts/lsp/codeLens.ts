import { type CodeLens, Range } from "vscode-languageserver";
import { headline, isChecked } from "../../planner";
import { PREVIEW_COMMAND } from "../../protocol/lists";
import { aboutDocument } from "./requests";
import type { Session, Snapshot } from "./session";

/** Where a plan over many files shows its lens in each of them. */
const TOP = Range.create(0, 0, 0, 0);

export function serveCodeLenses(session: Session): void {
  session.connection.onCodeLens(aboutDocument(session, (snapshot) => codeLenses(session, snapshot)));
}

function codeLenses(session: Session, { document, locator, analysis, settings }: Snapshot): CodeLens[] {
  const canPreview = session.extras.commands?.includes(PREVIEW_COMMAND);
  const isLeftAlone = analysis.plans.some(({ list }) => !list.isArchived && !isChecked(list, analysis.options));
  return (settings.shows.codeLens && !isLeftAlone ? analysis.plans : []).map((plan, index) => ({
    range: locator.isHere(plan.list.anchor) ? locator.rangeOf(plan.list.anchor) : TOP,
    command: canPreview
      ? { title: `${headline(plan)} · Preview`, command: PREVIEW_COMMAND, arguments: [document.uri, index] }
      : { title: headline(plan), command: "" },
  }));
}
