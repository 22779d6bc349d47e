import type { ExtensionContext } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node";
import { activateOn } from "./activation";
import { registerDrafting } from "./drafting";
import { registerMcpServer } from "./handoff/mcp";
import { registerRuns } from "./runs";
import { hasStoredRun } from "./runs/availability";
import { registerSavedTasks } from "./savedTasks";

export { deactivate } from "./activation";

export function activate(context: ExtensionContext): Promise<void> {
  const server = { module: context.asAbsolutePath("dist/server.cjs"), transport: TransportKind.ipc };
  return activateOn(
    {
      createClient: (id, name, options) => new LanguageClient(id, name, server, options),
      features: [registerSavedTasks, registerMcpServer, registerDrafting],
      registerRuns,
      needsServer: hasStoredRun,
    },
    context,
  );
}
