import type { Position, TextDocumentIdentifier } from "vscode-languageserver";
import { isConfigFile, type Session, type Snapshot } from "./session";

/**
 * Makes a request handler from a function of the document's analysis. An empty answer becomes null, which lets the
 * editor's own markdown features answer instead; so does one for text that has changed meanwhile.
 */
export function aboutDocument<Params extends { textDocument: TextDocumentIdentifier }, Result>(
  session: Session,
  answer: (snapshot: Snapshot, params: Params) => Result | undefined | Promise<Result | undefined>,
): (params: Params) => Promise<Result | null> {
  return async (params) => {
    const { uri } = params.textDocument;
    const version = session.documents.get(uri)?.version;
    const snapshot = isConfigFile(uri) ? undefined : await session.settled(uri);
    if (!snapshot || snapshot.document.version !== version) return null;
    const result = await answer(snapshot, params);
    const isEmpty = result === undefined || (Array.isArray(result) && result.length === 0);
    return isEmpty || snapshot.document.version !== version ? null : result;
  };
}

export const offsetOf = ({ locator }: Snapshot, { position }: { position: Position }): number =>
  locator.offsetAt(position);

/** `compute`, again if it looked into folders that had not been read. */
export const withFiles = async <Value>({ place }: Snapshot, compute: () => Value): Promise<Value> =>
  place.files ? place.files.complete(compute) : compute();
