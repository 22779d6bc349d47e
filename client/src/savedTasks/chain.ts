import { type Disposable, type ExtensionContext, Uri } from "vscode";
import type { GraphPage } from "../../../server/src/protocol/preview";
import { GraphPanel } from "../preview/graphPanel";
import type { Audit, CurrentAudit } from "./currentAudit";
import { type Destination, destinationOfTask, locationOf, reveal } from "./places";

function destinationOfCard({ targets, report }: Audit, card: string): Destination | undefined {
  const target = targets.find((each) => each.card === card);
  const finding = report.findings[target?.finding ?? -1];
  if (finding) return locationOf(finding);
  if (target?.file !== undefined) return { uri: Uri.file(target.file) };
  const task = report.tasks.find(({ key }) => key === target?.task);
  return task && destinationOfTask(task);
}

/** The graph of the current audit's chains. */
export class ChainGraph implements Disposable {
  private readonly panel: GraphPanel;
  private readonly subscription: Disposable;

  constructor(
    context: ExtensionContext,
    private readonly current: CurrentAudit,
  ) {
    this.panel = new GraphPanel(context, {
      viewType: "orchplan.chain",
      title: "Saved Task Chains",
      onReveal(card, viewColumn) {
        const destination = current.audit && destinationOfCard(current.audit, card);
        if (destination) void reveal(destination, { viewColumn, preserveFocus: true });
      },
    });
    this.subscription = current.onDidChange(() => this.panel.update(this.page()));
  }

  show(): void {
    this.panel.show(this.page());
  }

  dispose(): void {
    this.subscription.dispose();
    this.panel.dispose();
  }

  private page(): GraphPage {
    const { audit, failure = "" } = this.current;
    return audit?.page ?? { graph: { columns: [], edges: [] }, summary: "", empty: `Cannot audit. ${failure}` };
  }
}
