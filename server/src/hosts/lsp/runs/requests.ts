import { Range } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { isChecked } from "../../../planner";
import type { ListPlaces, RunRequests } from "../../../protocol/editorRuns";
import { aboutDocument } from "../requests";
import type { Session, Snapshot } from "../session";
import { planUriOf } from "../trackedAnalysis";
import type { FollowedRuns } from "./followedRuns";
import { planKeyOf } from "./planKey";

/** Git is asked only about the runs that are followed, so never in a workspace that is not trusted. */
export function serveRunRequests(session: Session, runs: FollowedRuns): void {
  function serve<Method extends keyof RunRequests>(
    method: Method,
    answer: (params: RunRequests[Method]["params"]) => Promise<RunRequests[Method]["result"]>,
  ): void {
    session.connection.onRequest(method, (params: never): Promise<unknown> => answer(params));
  }

  serve(
    "orchplan/runs/places",
    aboutDocument(session, (snapshot) => placesIn(snapshot, runs)),
  );

  function gitFor(checkout: string) {
    if (!runs.all.some((run) => run.checkout === checkout)) throw new Error("The run that this is from has ended.");
    return import("../../git/git");
  }

  serve("orchplan/runs/hasFiles", async ({ checkout, commit, paths }) => {
    const { fieldsOf, git } = await gitFor(checkout);
    const files = new Set(fieldsOf(await git(checkout, ["ls-tree", "-rz", "--name-only", "--end-of-options", commit])));
    return paths.map((path) => files.has(path));
  });

  serve("orchplan/runs/committedText", async ({ checkout, commit, path }) => {
    const { tryGit } = await gitFor(checkout);
    const { ok, output } = await tryGit(checkout, ["cat-file", "--end-of-options", "blob", `${commit}:${path}`]);
    return !ok ? "" : output.includes("\0") ? "This is a binary file.\n" : output;
  });

  serve("orchplan/runs/stray", async ({ path }) => (await import("./strayAt")).strayAt(path, runs.all));
}

async function placesIn(snapshot: Snapshot, runs: FollowedRuns): Promise<ListPlaces[]> {
  const { analysis, locator } = snapshot;
  const { scheme, fsPath } = URI.parse(planUriOf(snapshot));
  const planKey = scheme === "file" ? planKeyOf(fsPath)?.planKey : undefined;
  if (planKey === undefined) return [];
  const own = runs.all.filter((run) => run.planKey === planKey);
  const findings = own.length > 0 ? await import("../../../runner") : undefined;
  return analysis.plans.map((plan, list) => {
    const known = own.find(({ state }) => state.list === list + 1)?.state.tasks;
    const find = findings?.taskFinder(plan);
    const tasks =
      known?.map((task) => ({ id: task.id, source: find?.(task)?.source })) ??
      plan.tasks.map(({ id, source }) => ({ id, source }));
    return {
      plan: fsPath,
      list,
      anchor: locator.isHere(plan.list.anchor) ? locator.rangeOf(plan.list.anchor) : Range.create(0, 0, 0, 0),
      hasWork: isChecked(plan.list, analysis.options) && plan.tasks.some(({ done }) => !done),
      tasks: tasks.flatMap(({ id, source }) =>
        source && locator.isHere(source.span) ? { id, range: locator.rangeOf(source.span) } : [],
      ),
    };
  });
}
