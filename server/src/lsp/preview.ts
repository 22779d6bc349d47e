import { analyze, type Analysis } from "../analysis";
import { previewHandlers } from "../graph/requests";
import type { Query } from "../protocol/preview";
import type { Session } from "./session";

export function servePreview(session: Session): void {
  let latest: Query | undefined;

  /** With no option tried, an open document's analysis is the one that its diagnostics came from. */
  function analysisOf(query: Query): Analysis {
    latest = query;
    const { uri, text, cap, assumeDisjoint } = query;
    const known = cap === undefined && !assumeDisjoint ? session.snapshot(uri)?.analysis : undefined;
    if (known?.text === text) return known;
    const options = session.optionsFor(uri);
    return analyze(text, {
      ...options,
      cap: cap ?? options.cap,
      assumeDisjoint: assumeDisjoint ?? options.assumeDisjoint,
    });
  }

  async function pause({ uri, text }: Query): Promise<boolean> {
    await session.host.nextTurn();
    return latest?.uri !== uri || latest.text === text;
  }

  for (const [method, handle] of Object.entries(previewHandlers({ analyze: analysisOf, pause }))) {
    session.connection.onRequest(method, (params: unknown): unknown => handle(params as never));
  }
}
