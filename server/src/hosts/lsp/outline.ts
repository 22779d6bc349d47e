import { type DocumentSymbol, type SymbolInformation, SymbolKind } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { folds } from "../../planner/editing/folding";
import { type OutlineSymbol, symbols } from "../../planner/editing/symbols";
import { toRange } from "./convert";
import { aboutDocument } from "./requests";
import type { Session } from "./session";

/** All from the protocol's first version, which every client knows. */
const kinds = { list: SymbolKind.Array, orchestrator: SymbolKind.Class, task: SymbolKind.Function };

export function serveOutline(session: Session): void {
  session.connection.onDocumentSymbol(
    aboutDocument(session, ({ document, analysis }) =>
      session.capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport
        ? symbols(analysis).map((symbol) => toTree(document, symbol))
        : symbols(analysis).flatMap((symbol) => toFlat(document, symbol)),
    ),
  );
  session.connection.onFoldingRanges(
    aboutDocument(session, ({ document, analysis }) =>
      folds(analysis)
        .slice(0, session.capabilities.textDocument?.foldingRange?.rangeLimit)
        .map((span) => toRange(document, span))
        .map(({ start, end }) => ({ startLine: start.line, endLine: end.line })),
    ),
  );
}

const toTree = (document: TextDocument, symbol: OutlineSymbol): DocumentSymbol => ({
  name: symbol.name,
  detail: symbol.detail,
  kind: kinds[symbol.kind],
  range: toRange(document, symbol.span),
  selectionRange: toRange(document, symbol.head),
  children: symbol.children.map((child) => toTree(document, child)),
});

const toFlat = (document: TextDocument, symbol: OutlineSymbol, containerName?: string): SymbolInformation[] => [
  {
    name: symbol.name,
    kind: kinds[symbol.kind],
    location: { uri: document.uri, range: toRange(document, symbol.span) },
    containerName,
  },
  ...symbol.children.flatMap((child) => toFlat(document, child, symbol.name)),
];
