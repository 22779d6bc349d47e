import { commands, EventEmitter, type ExtensionContext, Range, Uri, window } from "vscode";
import { type BaseLanguageClient, State } from "vscode-languageclient";
import { PLANS_CHANGED, type PlansChanged, type PlanSummary } from "../../../server/src/protocol/plans";
import { columnFor } from "../preview/columns";
import type { PlanRuns } from "./planRuns";
import { type PlanRow, type Row, topRowsOf } from "./rows";
import { OPEN_COMMAND, treeItemOf } from "./treeItems";

/** The Plans view. The server finds the plans, and the view appears when there is one. */
export function registerPlans(context: ExtensionContext, client: BaseLanguageClient, runs?: PlanRuns): void {
  let plans: readonly PlanSummary[] = [];
  const changed = new EventEmitter<undefined>();

  function show(found: readonly PlanSummary[]): void {
    plans = found;
    void commands.executeCommand("setContext", "orchplan.hasPlans", plans.length > 0);
    changed.fire(undefined);
  }

  function getChildren(row?: Row): Row[] {
    if (!row) return topRowsOf(plans.map((plan) => ({ ...plan, run: runs?.runOf(plan) })));
    if (row.kind === "fold") return [...row.children];
    return row.kind === "plan" ? row.findings.map((finding) => ({ kind: "finding", ...finding })) : [];
  }

  context.subscriptions.push(
    changed,
    window.registerTreeDataProvider("orchplan.plans", {
      onDidChangeTreeData: changed.event,
      getChildren,
      getTreeItem: treeItemOf,
    }),
    client.onNotification(PLANS_CHANGED, (change: PlansChanged) => show(change.plans)),
    // A new server reports only if it finds a plan.
    client.onDidChangeState(({ newState }) => newState === State.Stopped && show([])),
    commands.registerCommand(OPEN_COMMAND, async ({ place }: Pick<PlanRow, "place">) => {
      const uri = Uri.parse(place.uri);
      const { line, character } = place.range.start;
      const selection = new Range(line, character, line, character);
      await window.showTextDocument(uri, { selection, viewColumn: columnFor(uri) });
    }),
  );
  if (runs) context.subscriptions.push(runs.onDidChangeRuns(() => changed.fire(undefined)));
}
