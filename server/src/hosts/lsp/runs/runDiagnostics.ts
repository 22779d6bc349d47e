import { join } from "node:path";
import { URI } from "vscode-uri";
import type { Analysis } from "../../../planner";
import { runFindings } from "../../../runner";
import type { FollowedRun } from "../../../protocol/editorRuns";
import { pathFrom } from "../../git/repository";
import type { Session } from "../session";
import { planKeyOf } from "./planKey";

/** Puts the conflicts, strays, questions and claims of runs on the open plans. It is loaded with the first run. */
export class RunDiagnostics {
  /** For each plan with findings, what they were made from. Busy agents change much that is none of it. */
  private readonly shown = new Map<string, string>();

  constructor(private readonly session: Session) {}

  show(runs: readonly FollowedRun[]): void {
    const { openPlans, addedFindings } = this.session;
    const open = openPlans.uris;
    for (const plan of new Set([...open, ...this.shown.keys()])) {
      const uri = URI.parse(plan);
      const place = uri.scheme === "file" && open.includes(plan) ? planKeyOf(uri.fsPath) : undefined;
      const troubled = runs.filter((run) => run.planKey === place?.planKey && troubleOf(run).length > 0);
      if (!place || troubled.length === 0) {
        this.shown.delete(plan);
        addedFindings.set(plan, undefined);
        continue;
      }
      const trouble = JSON.stringify(troubled.map(troubleOf));
      if (this.shown.get(plan) === trouble) continue;
      this.shown.set(plan, trouble);
      const sources = troubled.map((run) => findingSource(run, uri, place.top));
      addedFindings.set(plan, (analysis) => sources.flatMap((source) => source(analysis)));
    }
  }
}

const troubleOf = ({ state: { conflicts, tasks } }: FollowedRun): unknown[] => [
  ...conflicts,
  ...tasks.flatMap(({ id, title, changed, strayDetails, question, claims = [] }) =>
    question || strayDetails.length + claims.length > 0 ? { id, title, changed, strayDetails, question, claims } : [],
  ),
];

function findingSource({ state, checkout, root }: FollowedRun, uri: URI, top: string) {
  const planFromRoot = pathFrom(join(checkout, root), state.file);
  return ({ plans, sources }: Analysis) => {
    const plan = plans[state.list - 1];
    const planFiles = sources.files.map(({ path }) => planFromRoot + path.slice(uri.path.length));
    return plan ? runFindings(plan, { state, planFiles, canFix: top === checkout }) : [];
  };
}
