import { commands, Uri, ViewColumn, window, type ExtensionContext, type WebviewPanel } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import type { Shown } from "../../../server/src/protocol/preview";
import { PlanPanel, type ShownPlan } from "./planPanel";
import type { RunPort } from "./runPort";

const VIEW_TYPE = "orchplan.preview";

/** Returns a way to ask what the preview shows. */
export function registerPreview(
  context: ExtensionContext,
  client: BaseLanguageClient,
  runs?: RunPort,
): () => ShownPlan | undefined {
  let open: PlanPanel | undefined;

  const adopt = (panel: WebviewPanel): PlanPanel => {
    panel.onDidDispose(() => (open = undefined));
    return (open = new PlanPanel(context, client, runs, panel));
  };

  // From the editor's title bar the second argument is not a list but the editor group.
  const preview = (target?: Uri | string, list?: unknown) => {
    const uri = typeof target === "string" ? Uri.parse(target) : (target ?? window.activeTextEditor?.document.uri);
    if (open) open.panel.reveal(undefined, true);
    else if (!uri) return void offerExample();
    else adopt(window.createWebviewPanel(VIEW_TYPE, "Plan", { viewColumn: ViewColumn.Beside, preserveFocus: true }));
    if (uri) open?.show(uri, typeof list === "number" ? { list } : undefined);
  };

  context.subscriptions.push(
    commands.registerCommand("orchplan.preview", preview),
    window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel(panel, state?: { target?: Pick<Shown, "uri" | "options"> }) {
        if (state?.target && !open) adopt(panel).show(Uri.parse(state.target.uri), state.target.options);
        else panel.dispose();
        return Promise.resolve();
      },
    }),
  );
  return () => open?.shown;
}

async function offerExample(): Promise<void> {
  if (await window.showInformationMessage("Open a file with a task list to preview its plan.", "Open an Example")) {
    await commands.executeCommand("orchplan.openExample");
  }
}
