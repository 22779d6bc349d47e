import type { CodeLens, CodeLensParams } from "vscode-languageserver";
import { headline } from "../insight/summary";
import { PREVIEW_COMMAND } from "../protocol/lists";
import { toRange } from "./convert";
import type { Session } from "./session";

export function codeLenses(session: Session, { textDocument: { uri } }: CodeLensParams): CodeLens[] {
  const snapshot = session.snapshot(uri);
  const canPreview = session.extras.commands?.includes(PREVIEW_COMMAND);
  return (
    snapshot?.analysis.plans.map((plan, index) => ({
      range: toRange(snapshot.document, plan.list.anchor),
      command: canPreview
        ? { title: `${headline(plan)} · Preview`, command: PREVIEW_COMMAND, arguments: [uri, index] }
        : { title: headline(plan), command: "" },
    })) ?? []
  );
}
