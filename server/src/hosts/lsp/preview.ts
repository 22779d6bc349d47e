import type { Analysis } from "../../planner";
import type { Query, Requests } from "../../protocol/preview";
import type { Session } from "./session";
import { parseUri } from "./workspace/fileSystem";

const METHODS: readonly (keyof Requests)[] = [
  "orchplan/preview",
  "orchplan/preview/outlook",
  "orchplan/preview/text",
  "orchplan/preview/fixes",
  "orchplan/preview/dependency",
];

const uriOf = ({ uri }: Query, path: string): string => parseUri(uri).with({ path }).toString();

export function servePreview(session: Session): void {
  let latest: { readonly uri: string; readonly analysis: Analysis } | undefined;

  /** Long work stops once a request has come about a newer text of the same plan. */
  const pauseFor =
    (analysis: Analysis) =>
    async ({ uri }: Query): Promise<boolean> => {
      await session.host.nextTurn();
      return latest?.uri !== uri || latest.analysis.text === analysis.text;
    };

  for (const method of METHODS) {
    session.connection.onRequest(method, async (query: Query): Promise<unknown> => {
      const { cap, assumeDisjoint, parallel } = query;
      const analysis = await session.requestedPlans.analysisOf(query, { cap, assumeDisjoint, parallel });
      latest = { uri: query.uri, analysis };
      const { previewHandlers } = await import("../../planner/preview");
      const provider = { analyze: () => analysis, pause: pauseFor(analysis), uriOf };
      return previewHandlers(provider)[method](query as never);
    });
  }
}
