import { analyze, type Analysis } from "../analysis";
import type { Query, Requests } from "../protocol/preview";
import type { Session } from "./session";

const METHODS: readonly (keyof Requests)[] = [
  "orchplan/preview",
  "orchplan/preview/outlook",
  "orchplan/preview/text",
  "orchplan/preview/fixes",
  "orchplan/preview/dependency",
];

export function servePreview(session: Session): void {
  let latest: Query | undefined;

  /** With no option tried, an open document's analysis is the one that its diagnostics came from. */
  function analysisOf({ uri, text, cap, assumeDisjoint }: Query): Analysis {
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

  for (const method of METHODS) {
    session.connection.onRequest(method, async (query: Query): Promise<unknown> => {
      latest = query;
      await session.settled(query.uri);
      const { previewHandlers } = await import("../graph/requests");
      return previewHandlers({ analyze: analysisOf, pause })[method](query as never);
    });
  }
}
