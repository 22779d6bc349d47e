import { Uri, ViewColumn, type ExtensionContext, type WebviewPanel } from "vscode";
import type { FromWebview, ToWebview } from "../../../server/src/protocol/preview";
import { page } from "./page";

/** Where to open a file so that it does not cover the panel. */
export const columnBeside = ({ viewColumn }: WebviewPanel): ViewColumn =>
  viewColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;

/**
 * Loads the webview into a panel, and returns the function that posts to it.
 * The webview says "ready" each time it is shown anew, and knows nothing until it is answered.
 */
export function loadWebview(
  context: ExtensionContext,
  panel: WebviewPanel,
  receive: (message: FromWebview) => void,
): (message: ToWebview) => void {
  const { webview } = panel;
  panel.iconPath = Uri.joinPath(context.extensionUri, "media/icon.png");
  const dist = Uri.joinPath(context.extensionUri, "dist");
  const address = (file: string) => webview.asWebviewUri(Uri.joinPath(dist, file)).toString();
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
  webview.onDidReceiveMessage(receive);
  webview.html = page({ script: address("webview.js"), style: address("webview.css"), source: webview.cspSource });
  return (message) => void webview.postMessage(message);
}
