import { ViewColumn, window, type ExtensionContext, type WebviewPanel } from "vscode";
import type { GraphPage } from "../../../server/src/protocol/preview";
import { messageOf } from "./ports";
import { saveExport } from "./saveExport";
import { columnBeside, loadWebview } from "./webview";

export interface GraphPanelOptions {
  readonly viewType: string;
  readonly title: string;
  /** A card was clicked, or Enter was pressed on it. A file that opens in `column` leaves the graph in sight. */
  readonly onReveal: (id: string, column: ViewColumn) => void;
}

/** A panel for any graph of cards in columns. It opens on the first `show`, and again after it was closed. */
export class GraphPanel {
  private open: { panel: WebviewPanel; draw: () => void } | undefined;
  private page: GraphPage | undefined;

  constructor(
    private readonly context: ExtensionContext,
    private readonly options: GraphPanelOptions,
  ) {}

  show(page: GraphPage): void {
    this.update(page);
    this.open?.panel.reveal(undefined, true);
    if (this.open) return;
    const { viewType, title, onReveal } = this.options;
    const panel = window.createWebviewPanel(viewType, title, { viewColumn: ViewColumn.Beside, preserveFocus: true });
    const draw = () => {
      if (this.page) post({ type: "graph", page: this.page });
    };
    const post = loadWebview(this.context, panel, (message) => {
      if (message.type === "ready") draw();
      if (message.type === "reveal") onReveal(message.id, columnBeside(panel));
      if (message.type === "save") {
        saveExport(message.format, message.text, title).catch(
          (error: unknown) => void window.showErrorMessage(`The graph was not saved: ${messageOf(error)}`),
        );
      }
    });
    panel.onDidDispose(() => (this.open = undefined));
    this.open = { panel, draw };
  }

  /** Redraws the panel if it is open, keeping its pan and zoom. */
  update(page: GraphPage): void {
    this.page = page;
    this.open?.draw();
  }

  dispose(): void {
    this.open?.panel.dispose();
  }
}
