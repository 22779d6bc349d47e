import {
  DocumentHighlightKind,
  LSPErrorCodes,
  type ReferenceParams,
  type RenameParams,
  ResponseError,
  type TextDocumentPositionParams,
} from "vscode-languageserver";
import { definitions, highlights, prepareRename, references, rename } from "../../planner/editing";
import { toWorkspaceEdit } from "./codeActions";
import { aboutDocument, offsetOf } from "./requests";
import type { Session } from "./session";

const refuse = (reason: string): never => {
  throw new ResponseError(LSPErrorCodes.RequestFailed, reason);
};

/** All that starts from an id. */
export function serveNavigation(session: Session): void {
  const { connection } = session;
  connection.onDefinition(
    aboutDocument(session, (snapshot, params: TextDocumentPositionParams) => {
      const { locator, analysis } = snapshot;
      const found = definitions(analysis, offsetOf(snapshot, params));
      if (!session.capabilities.textDocument?.definition?.linkSupport)
        return found.map(({ id }) => locator.locationOf(id));
      return found.map(({ origin, task, id }) => ({
        originSelectionRange: locator.rangeOf(origin),
        targetUri: locator.locationOf(id).uri,
        targetRange: locator.rangeOf(task),
        targetSelectionRange: locator.rangeOf(id),
      }));
    }),
  );
  connection.onReferences(
    aboutDocument(session, (snapshot, params: ReferenceParams) =>
      references(snapshot.analysis, offsetOf(snapshot, params))
        .filter(({ isDefinition }) => params.context.includeDeclaration || !isDefinition)
        .map(({ span }) => snapshot.locator.locationOf(span)),
    ),
  );
  connection.onDocumentHighlight(
    aboutDocument(session, (snapshot, params: TextDocumentPositionParams) =>
      highlights(snapshot.analysis, offsetOf(snapshot, params))
        .filter(({ span }) => snapshot.locator.isHere(span))
        .map(({ span, isDefinition }) => ({
          range: snapshot.locator.rangeOf(span),
          kind: isDefinition ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
        })),
    ),
  );
  connection.onPrepareRename(
    aboutDocument(session, (snapshot, params: TextDocumentPositionParams) => {
      const found = prepareRename(snapshot.analysis, offsetOf(snapshot, params));
      if (found && "refusal" in found) return refuse(found.refusal);
      return found && { range: snapshot.locator.rangeOf(found.span), placeholder: found.id };
    }),
  );
  connection.onRenameRequest(
    aboutDocument(session, (snapshot, params: RenameParams) => {
      const result = rename(snapshot.analysis, offsetOf(snapshot, params), params.newName);
      if (result && "refusal" in result) return refuse(result.refusal);
      return result && toWorkspaceEdit(session, snapshot, result.edits);
    }),
  );
}
