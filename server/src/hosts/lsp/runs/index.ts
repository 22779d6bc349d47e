// Runs in the language server. Until there is one, only the watch on the folder where runs are kept is loaded.
import { URI } from "vscode-uri";
import { once } from "../../../base/memo";
import {
  FOLLOW_RUNS,
  type FollowRuns,
  type RunCapabilities,
  RUNS_CHANGED,
  type RunsChanged,
} from "../../../protocol/editorRuns";
import type { Session } from "../session";
import { FollowedRuns } from "./followedRuns";
import { serveRunRequests } from "./requests";

export function serveRuns(session: Session): void {
  const { connection, openPlans, documents } = session;
  const logError = (error: unknown): void => session.logError(error);
  const runs = new FollowedRuns(logError);
  const diagnostics = once(async () => new (await import("./runDiagnostics")).RunDiagnostics(session));
  let hasMetRun = false;
  let asked: FollowRuns | undefined;

  const ourClient = (): RunCapabilities | undefined =>
    (session.capabilities.experimental as { orchplanRuns?: RunCapabilities } | undefined)?.orchplanRuns;

  function showDiagnostics(): void {
    hasMetRun ||= runs.all.length > 0;
    if (hasMetRun)
      diagnostics()
        .then((each) => each.show(runs.all))
        .catch(logError);
  }

  function follow(): void {
    const plans = openPlans.uris.map((uri) => URI.parse(uri)).filter(({ scheme }) => scheme === "file");
    const isTrusted = (asked ?? ourClient())?.isTrusted ?? true;
    runs.follow(isTrusted ? [...plans.map(({ fsPath }) => fsPath), ...(asked?.paths ?? [])] : []);
    showDiagnostics();
  }

  openPlans.onChanged(follow);
  // The folder may have become a repository since the plan was opened.
  documents.onDidSave(follow);
  connection.onNotification(FOLLOW_RUNS, (params: FollowRuns) => {
    asked = params;
    follow();
  });
  runs.onChanged(() => {
    showDiagnostics();
    if (ourClient()) void connection.sendNotification(RUNS_CHANGED, { runs: runs.all } satisfies RunsChanged);
  });
  serveRunRequests(session, runs);
}
