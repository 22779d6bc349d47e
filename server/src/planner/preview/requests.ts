import { requirePlan, type Analysis } from "../analysis";
import { addDependency, removeDependency } from "../insight/dependencyEdits";
import { requireTask } from "../output/explanation";
import { toOrchPlan } from "../output/orchPlan";
import { decisionTrace } from "../output/trace";
import { toYaml } from "../output/yaml";
import type { Query, Requests } from "../../protocol/preview";
import { Refusal } from "../../base/refusal";
import { locator } from "../../base/text/positions";
import { quote, shorten } from "../../base/text/words";
import { outlookOf } from "./outlook";
import { planView } from "./planView";

export interface AnalysisProvider {
  analyze(query: Query): Analysis;
  /** Lets other work go first. Resolves to false if the query's answer is no longer wanted. */
  pause(query: Query): Promise<boolean>;
}

export type Handlers = {
  [Method in keyof Requests]: (
    params: Query & Requests[Method]["params"],
  ) => Requests[Method]["result"] | Promise<Requests[Method]["result"]>;
};

const nameOf = ({ options: { path = "" } }: Analysis): string => path.slice(path.lastIndexOf("/") + 1);

/** The answers to the preview's requests. */
export function previewHandlers(provider: AnalysisProvider): Handlers {
  const planOf = (query: Query) => requirePlan(provider.analyze(query), query.list + 1);
  return {
    "orchplan/preview": (query) => {
      const analysis = provider.analyze(query);
      const locate = locator(query.text);
      const lists = analysis.plans.map(({ list: { name, anchor, span } }, index) => ({
        name: `${name ? shorten(name, 40) : `List ${index + 1}`} (line ${locate(anchor).line})`,
        span: { start: Math.min(anchor.start, span.start), end: span.end },
      }));
      const list = Math.max(0, Math.min(query.list, lists.length - 1));
      const plan = analysis.plans[list];
      try {
        return { lists, list, plan: plan && planView(plan, nameOf(analysis)), refusal: analysis.refusal?.message };
      } catch (error) {
        if (error instanceof Refusal) return { lists, list, refusal: error.message };
        throw error;
      }
    },

    "orchplan/preview/outlook": async (query) => {
      const work = outlookOf(planOf(query));
      for (;;) {
        const { done, value } = work.next();
        if (done) return value;
        if (!(await provider.pause(query))) return null;
      }
    },

    "orchplan/preview/text": (query) => {
      const plan = planOf(query);
      const place = `${nameOf(provider.analyze(query))}:${locator(query.text)(plan.list.anchor).line}`;
      if (query.format === "trace") return decisionTrace(plan, place);
      return toYaml(toOrchPlan(plan, { locator: place, createdAt: new Date() }));
    },

    "orchplan/preview/fixes": (query) =>
      planOf(query)
        .findings.filter(({ task }) => task?.id === query.task)
        .map(({ fixes }) => fixes?.().map(({ title, edits }) => ({ title, edits })) ?? []),

    "orchplan/preview/dependency": (query) => {
      const plan = planOf(query);
      const [task, target] = [requireTask(plan, query.task), requireTask(plan, query.dependency)];
      const adding = query.action === "add";
      const answer = (adding ? addDependency : removeDependency)(plan, task, target);
      // A cycle is spelt out against the direction of the graph's arrows.
      if ("refusal" in answer) return { refusal: answer.refusal.replace(/ → .*/s, '$& Each arrow reads "waits for".') };
      return {
        title: `${quote(task.id)} ${adding ? "now waits" : "no longer waits"} for ${quote(target.id)}.`,
        ...answer,
      };
    },
  };
}
