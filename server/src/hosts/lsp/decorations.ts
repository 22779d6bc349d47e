import { type InlayHintParams, SemanticTokensBuilder } from "vscode-languageserver";
import { Utils } from "vscode-uri";
import { inlayHints, links, semanticTokens, tokenTypes } from "../../planner/editing";
import { aboutDocument, withFiles } from "./requests";
import type { Session } from "./session";

export const legend = { tokenTypes: [...tokenTypes], tokenModifiers: ["declaration"] };

/** What an editor draws on the text without being asked. */
export function serveDecorations(session: Session): void {
  const { connection } = session;
  connection.onDocumentLinks(
    aboutDocument(session, async (snapshot) => {
      const { locator, analysis, place } = snapshot;
      const { files } = place;
      if (!files) return undefined;
      const found = await withFiles(snapshot, () => links(analysis, (path) => files.isFile(path)));
      return found
        .filter(({ span }) => locator.isHere(span))
        .map(({ span, path, line }) => ({
          range: locator.rangeOf(span),
          target: Utils.joinPath(files.root, path)
            .with({ fragment: line ? `L${line}` : "" })
            .toString(),
        }));
    }),
  );
  connection.languages.inlayHint.on(
    aboutDocument(session, ({ locator, analysis, settings }, { range }: InlayHintParams) =>
      inlayHints(analysis, locator.spanOf(range), settings.shows).map(({ offset, label, tooltip }) => ({
        position: locator.positionAt(offset),
        label,
        tooltip,
        paddingLeft: true,
      })),
    ),
  );
  connection.languages.semanticTokens.on(
    aboutDocument(session, ({ locator, analysis }) => {
      const known = session.capabilities.textDocument?.semanticTokens;
      const tokens = semanticTokens(analysis).filter(
        ({ span, type }) => locator.isHere(span) && known?.tokenTypes.includes(type),
      );
      const builder = new SemanticTokensBuilder();
      for (const { span, type, isDeclaration } of tokens) {
        const { line, character } = locator.positionAt(span.start);
        const modifiers = isDeclaration && known?.tokenModifiers.includes("declaration") ? 1 : 0;
        builder.push(line, character, span.end - span.start, tokenTypes.indexOf(type), modifiers);
      }
      return tokens.length > 0 ? { data: builder.build().data } : undefined;
    }),
  );
}
