import { EventEmitter, type ExtensionContext, lm, McpStdioServerDefinition, workspace } from "vscode";
import { version } from "../../../package.json";

/** Offers `orchplan mcp` to the editor's agents, which start it when they first need it. */
export function registerMcpServer(context: ExtensionContext): void {
  const changed = new EventEmitter<void>();
  context.subscriptions.push(
    changed,
    workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
    lm.registerMcpServerDefinitionProvider("orchplan", {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions() {
        // The editor's own Node, so that none has to be installed. On the desktop that is Electron.
        const args = [context.asAbsolutePath("dist/mcp.mjs")];
        const env = { ELECTRON_RUN_AS_NODE: "1" };
        const server = new McpStdioServerDefinition("OrchPlan", process.execPath, args, env, version);
        server.cwd = workspace.workspaceFolders?.find(({ uri }) => uri.scheme === "file")?.uri;
        return [server];
      },
    }),
  );
}
