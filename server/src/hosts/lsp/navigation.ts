import {
  DocumentHighlightKind,
  LSPErrorCodes,
  type ReferenceParams,
  type RenameParams,
  ResponseError,
  type TextDocumentPositionParams,
} from "vscode-languageserver";
import { definitions } from "../../planner/editing/definition";
import { highlights } from "../../planner/editing/highlights";
import { references } from "../../planner/editing/references";
import { prepareRename, rename } from "../../planner/editing/rename";
import type { Span } from "../../base/text/span";
import { toWorkspaceEdit } from "./codeActions";
import { toRange } from "./convert";
import { aboutDocument, offsetOf } from "./requests";
import type { Session, Snapshot } from "./session";

const toLocation = ({ document }: Snapshot, span: Span) => ({ uri: document.uri, range: toRange(document, span) });

const refuse = (reason: string): never => {
  throw new ResponseError(LSPErrorCodes.RequestFailed, reason);
};

/** All that starts from an id. */
export function serveNavigation(session: Session): void {
  const { connection } = session;
  connection.onDefinition(
    aboutDocument(session, (snapshot, params: TextDocumentPositionParams) => {
      const { document, analysis } = snapshot;
      const found = definitions(analysis, offsetOf(snapshot, params));
      if (!session.capabilities.textDocument?.definition?.linkSupport)
        return found.map(({ id }) => toLocation(snapshot, id));
      return found.map(({ origin, task, id }) => ({
        originSelectionRange: toRange(document, origin),
        targetUri: document.uri,
        targetRange: toRange(document, task),
        targetSelectionRange: toRange(document, id),
      }));
    }),
  );
  connection.onReferences(
    aboutDocument(session, (snapshot, params: ReferenceParams) =>
      references(snapshot.analysis, offsetOf(snapshot, params))
        .filter(({ isDefinition }) => params.context.includeDeclaration || !isDefinition)
        .map(({ span }) => toLocation(snapshot, span)),
    ),
  );
  connection.onDocumentHighlight(
    aboutDocument(session, (snapshot, params: TextDocumentPositionParams) =>
      highlights(snapshot.analysis, offsetOf(snapshot, params)).map(({ span, isDefinition }) => ({
        range: toRange(snapshot.document, span),
        kind: isDefinition ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
      })),
    ),
  );
  connection.onPrepareRename(
    aboutDocument(session, (snapshot, params: TextDocumentPositionParams) => {
      const found = prepareRename(snapshot.analysis, offsetOf(snapshot, params));
      if (found && "refusal" in found) return refuse(found.refusal);
      return found && { range: toRange(snapshot.document, found.span), placeholder: found.id };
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
