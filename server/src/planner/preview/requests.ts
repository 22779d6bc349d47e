import { type Analysis, type CheckedPlan, defaultListIndex, requirePlan } from "../analysis";
import { baseName } from "../formats/workspace";
import { toOrchPlan } from "../output/orchPlan";
import { decisionTrace } from "../output/trace";
import { toYaml } from "../output/yaml";
import type { Fix } from "../rules/rule";
import type { Offer, Preview, Query, Requests } from "../../protocol/preview";
import { Refusal } from "../../base/refusal";
import { locator } from "../../base/text/positions";
import { series, shorten } from "../../base/text/words";
import { dependencyOffer } from "./dependencyOffer";
import { outlookOf } from "./outlook";
import { type Locate, planView } from "./planView";
import { beforeRun, remainderOf } from "./runPlans";

export interface AnalysisProvider {
  analyze(query: Query): Analysis;
  /** Lets other work go first. Resolves to false if the query's answer is no longer wanted. */
  pause(query: Query): Promise<boolean>;
  /** The URI of a file or folder of the query's plan. */
  uriOf(query: Query, path: string): string;
}

export type Handlers = {
  [Method in keyof Requests]: (
    params: Query & Requests[Method]["params"],
  ) => Requests[Method]["result"] | Promise<Requests[Method]["result"]>;
};

/** One request's view of its plan, which may lie in one file or in many. */
class QueriedPlan {
  readonly analysis: Analysis;
  /** Counted from 1. Undefined for the list that the file itself prefers. */
  readonly number: number | undefined;

  constructor(
    private readonly provider: AnalysisProvider,
    private readonly query: Query,
  ) {
    this.analysis = provider.analyze(query);
    this.number = query.list === undefined ? undefined : query.list + 1;
  }

  get plan(): CheckedPlan {
    return requirePlan(this.analysis, this.number);
  }

  get name(): string {
    return baseName(this.analysis.sources.folder ?? this.analysis.options.path ?? "");
  }

  /** Where the list stands, as "tasks.md:3". */
  get place(): string {
    const { sources, text } = this.analysis;
    return sources.folder === undefined ? `${this.name}:${locator(text)(this.plan.list.anchor).line}` : this.name;
  }

  preview(begun: readonly string[] = []): Preview {
    const { plans, sources, text, refusal } = this.analysis;
    const folder = sources.folder === undefined ? undefined : this.uriOf(sources.folder);
    const locate = folder === undefined ? locator(text) : undefined;
    const lists = plans.map(({ list: { name, anchor, span } }, index) => ({
      name: (name ? shorten(name, 40) : `List ${index + 1}`) + (locate ? ` (line ${locate(anchor).line})` : ""),
      span: { start: Math.min(anchor.start, span.start), end: span.end },
    }));
    const list = Math.max(0, Math.min(this.query.list ?? defaultListIndex(this.analysis), lists.length - 1));
    const plan = plans[list];
    try {
      const view =
        plan && planView(beforeRun(plan, begun), this.name, folder === undefined ? undefined : this.locateInMember);
      return { lists, list, folder, plan: view, refusal: refusal?.message };
    } catch (error) {
      if (error instanceof Refusal) return { lists, list, folder, refusal: error.message };
      throw error;
    }
  }

  readonly offerOf = ({ title, edits }: Fix): Offer => {
    const { sources } = this.analysis;
    if (sources.folder === undefined) return { title, edits };
    const files = [...sources.editsByFile(edits)].map(([{ path, text }, own]) => ({
      uri: this.uriOf(path),
      text,
      edits: own,
    }));
    return { title, edits: [], files };
  };

  private readonly locateInMember: Locate = (whole) => {
    const { file, span } = this.analysis.sources.resolve(whole);
    return { uri: this.uriOf(file.path), span };
  };

  private uriOf(path: string): string {
    return this.provider.uriOf(this.query, path);
  }
}

/** The answers to the preview's requests. */
export function previewHandlers(provider: AnalysisProvider): Handlers {
  return {
    "orchplan/preview": (query) => new QueriedPlan(provider, query).preview(query.begun),

    "orchplan/preview/outlook": async (query) => {
      const { plan, offerOf } = new QueriedPlan(provider, query);
      const work = outlookOf(remainderOf(plan, query.progress ?? []), offerOf);
      for (;;) {
        const { done, value } = work.next();
        if (done) return value;
        if (!(await provider.pause(query))) return null;
      }
    },

    "orchplan/preview/text": (query) => {
      const { plan, place } = new QueriedPlan(provider, query);
      if (query.format === "trace") return decisionTrace(plan, place);
      return toYaml(toOrchPlan(plan, { locator: place, createdAt: new Date() }));
    },

    "orchplan/preview/fixes": (query) => {
      const { plan, offerOf } = new QueriedPlan(provider, query);
      return plan.findings
        .filter(({ task }) => task?.id === query.task)
        .map(({ fixes }) => fixes?.().map(offerOf) ?? []);
    },

    "orchplan/preview/dependency": (query) => {
      const { analysis, number, offerOf } = new QueriedPlan(provider, query);
      const answer = dependencyOffer(analysis, number, query);
      if ("refusal" in answer) return answer;
      const names = [...analysis.sources.editsByFile(answer.edits).keys()].map(({ path }) => baseName(path));
      const files = analysis.sources.folder === undefined ? "" : ` This changed ${series(names)}.`;
      return offerOf({ ...answer, title: answer.title + files });
    },
  };
}
