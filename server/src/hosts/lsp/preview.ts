import { analyze, type Analysis, type AnalysisOptions } from "../../planner/analysis";
import type { Query, Requests } from "../../protocol/preview";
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
  function analysisOf({ uri, text, cap, assumeDisjoint }: Query, options: AnalysisOptions): Analysis {
    const known = cap === undefined && !assumeDisjoint ? session.snapshot(uri)?.analysis : undefined;
    if (known?.text === text) return known;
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
      const options = await session.optionsFor(query.uri);
      const { previewHandlers } = await import("../../planner/preview/requests");
      return previewHandlers({ analyze: (asked) => analysisOf(asked, options), pause })[method](query as never);
    });
  }
}
