import { type DocumentSymbol, type SymbolInformation, SymbolKind } from "vscode-languageserver";
import { folds, type OutlineSymbol, symbols } from "../../planner/editing";
import type { PlanLocator } from "./locator";
import { aboutDocument } from "./requests";
import type { Session } from "./session";

/** All from the protocol's first version, which every client knows. */
const kinds = { list: SymbolKind.Array, orchestrator: SymbolKind.Class, task: SymbolKind.Function };

export function serveOutline(session: Session): void {
  session.connection.onDocumentSymbol(
    aboutDocument(session, ({ locator, analysis }) => {
      const own = symbolsHere(locator, symbols(analysis));
      return session.capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport
        ? own.map((symbol) => toTree(locator, symbol))
        : own.flatMap((symbol) => toFlat(locator, symbol));
    }),
  );
  session.connection.onFoldingRanges(
    aboutDocument(session, ({ locator, analysis }) =>
      folds(analysis)
        .filter((span) => locator.isHere(span))
        .slice(0, session.capabilities.textDocument?.foldingRange?.rangeLimit)
        .map((span) => locator.rangeOf(span))
        .map(({ start, end }) => ({ startLine: start.line, endLine: end.line })),
    ),
  );
}

/** The symbols of the document itself. One whose parent lies in another file moves up. */
const symbolsHere = (locator: PlanLocator, all: readonly OutlineSymbol[]): OutlineSymbol[] =>
  all.flatMap((symbol) => {
    const children = symbolsHere(locator, symbol.children);
    const span = locator.isHere(symbol.head) ? locator.partHere(symbol.span) : undefined;
    return span ? { ...symbol, span, children } : children;
  });

const toTree = (locator: PlanLocator, symbol: OutlineSymbol): DocumentSymbol => ({
  name: symbol.name,
  detail: symbol.detail,
  kind: kinds[symbol.kind],
  range: locator.rangeOf(symbol.span),
  selectionRange: locator.rangeOf(symbol.head),
  children: symbol.children.map((child) => toTree(locator, child)),
});

const toFlat = (locator: PlanLocator, symbol: OutlineSymbol, containerName?: string): SymbolInformation[] => [
  {
    name: symbol.name,
    kind: kinds[symbol.kind],
    location: locator.locationOf(symbol.span),
    containerName,
  },
  ...symbol.children.flatMap((child) => toFlat(locator, child, symbol.name)),
];
