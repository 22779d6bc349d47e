import { loadImport, requireTask } from "../../planner/output";
import { type Analysis, headline, type Plan, requirePlan, shifted, type Task } from "../../planner";
import type { Answer, BriefOptions, DocumentText, HandoffMethod, ParamsOf, ResultOf } from "../../protocol/handoff";
import { Refusal } from "../../base/refusal";
import { spanOf } from "../../base/text/span";
import type { Session } from "./session";

export function serveHandoff(session: Session): void {
  const analysisOf = (document: DocumentText, options?: BriefOptions): Promise<Analysis> =>
    session.requestedPlans.analysisOf(document, options);

  function serve<Method extends HandoffMethod>(
    method: Method,
    answer: (params: ParamsOf<Method>) => ResultOf<Method> | Promise<ResultOf<Method>>,
  ): void {
    session.connection.onRequest(method, async (params: ParamsOf<Method>): Promise<Answer<ResultOf<Method>>> => {
      try {
        return { result: await answer(params) };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return { refusal: error.message };
      }
    });
  }

  serve("orchplan/handoff/lists", async ({ cap, assumeDisjoint, parallel, ...document }) => {
    const analysis = await analysisOf(document, { cap, assumeDisjoint, parallel });
    return [requirePlan(analysis, 1), ...analysis.plans.slice(1)].map((plan) => ({
      name: plan.list.name,
      headline: headline(plan),
      isSelect: plan.list.syntax !== undefined,
      isDefault: plan.list.isDefault === true,
      tasks: plan.tasks.map((task) => ({
        id: task.id,
        title: task.title,
        place: placeOf(plan, task),
        span: shifted(spanOf(task.source.span), -(analysis.document?.start ?? 0)),
      })),
    }));
  });

  serve("orchplan/handoff/brief", async ({ list, id, path, isTrusted, cap, assumeDisjoint, parallel, ...document }) => {
    // A switch that is off must not beat what the run has stored.
    const options = { cap, ...(assumeDisjoint && { assumeDisjoint }), ...(parallel && { parallel }) };
    const { file, folder } = session.workspace.placeOf(document.uri);
    if (isTrusted && file?.scheme === "file" && session.host.briefOf) {
      const place = { path: file.fsPath, text: document.text, root: folder?.fsPath, list: list + 1 };
      return session.host.briefOf({ ...place, ...options, id });
    }
    const analysis = await analysisOf(document, options);
    const plan = requirePlan(analysis, list + 1);
    const { promptsFor } = await import("../../runner");
    const taskFile = path === undefined ? undefined : { path, list: list + 1 };
    return promptsFor(plan, requireTask(plan, id), taskFile, { sources: analysis.sources }).brief;
  });

  serve("orchplan/handoff/import", async ({ list, parallel, ...document }) => {
    const { importList } = await loadImport();
    return importList(await analysisOf(document, { parallel }), list + 1);
  });
}

function placeOf({ placements }: Plan, task: Task): string {
  const placement = placements.get(task);
  if (!placement) return task.state === "done" ? "finished" : "not scheduled";
  return `wave ${placement.wave + 1}${task.parent ? ` of ${task.parent.id}` : ""}`;
}
