import { commands, type ExtensionContext } from "vscode";
import type { BaseLanguageClient, LanguageClientOptions } from "vscode-languageclient";
import { ourCapabilities } from "./capabilities";
import { documentSelectorOf, leaveOpenConfigToEditor, syncWorkingCopiesOnly } from "./documents";
import { registerExample } from "./example";
import { registerExplanations } from "./explanations";
import { registerFiles } from "./files";
import { registerHandoff } from "./handoff";
import { Lists } from "./lists";
import { registerPlans } from "./plans";
import type { PlanRuns } from "./plans/planRuns";
import { registerPreview } from "./preview";
import type { RunPort } from "./preview/runPort";
import { restartAfterFailedWrites, startWhenNeeded } from "./serverStart";
import { registerStatusBar } from "./statusBar";
import { registerSuggestions } from "./suggestions";

type Feature = (context: ExtensionContext, client: BaseLanguageClient) => void;

/** What differs between the Node extension host and the one in a browser. */
interface Host {
  createClient(id: string, name: string, options: LanguageClientOptions): BaseLanguageClient;
  features: Feature[];
  /** Only a host that has git provides runs. */
  registerRuns?(context: ExtensionContext, client: BaseLanguageClient, lists: Lists): RunPort & PlanRuns;
  /** Whether the server has work in this window that no document shows. */
  needsServer?(): boolean;
}

let running: BaseLanguageClient | undefined;

export async function activateOn(host: Host, context: ExtensionContext): Promise<void> {
  const client = host.createClient("orchplan", "OrchPlan", {
    documentSelector: documentSelectorOf(context),
    middleware: { ...syncWorkingCopiesOnly(), ...leaveOpenConfigToEditor },
  });
  running = client;
  restartAfterFailedWrites(client);
  client.registerFeature(ourCapabilities);
  const lists = new Lists(context, client);
  registerStatusBar(context, lists);
  registerSuggestions(context, client, lists);
  const runs = host.registerRuns?.(context, client, lists);
  registerHandoff(context, client, registerPreview(context, client, runs));
  registerPlans(context, client, runs);
  const features = [registerRestart, registerFiles, registerExample, registerExplanations];
  for (const register of [...features, ...host.features]) register(context, client);
  await (host.needsServer?.() ? client.start() : startWhenNeeded(context, client));
}

export async function deactivate(): Promise<void> {
  if (running?.isRunning()) await running.stop();
}

function registerRestart(context: ExtensionContext, client: BaseLanguageClient): void {
  context.subscriptions.push(
    commands.registerCommand("orchplan.restartServer", async () => {
      // A server that hangs fails to stop in time, and is the very one that needs replacing.
      if (client.isRunning()) await client.stop().catch(() => undefined);
      await client.start();
    }),
  );
}
