import { commands, type ExtensionContext, window } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import { Refusal } from "../../../server/src/base/refusal";
import { inert } from "./ask";
import { copyWorkerBrief } from "./copyBrief";
import { importFile } from "./importFile";

export function registerHandoff(context: ExtensionContext, client: BaseLanguageClient): void {
  const register = (id: string, run: (client: BaseLanguageClient, argument: never) => Promise<void>) =>
    commands.registerCommand(id, async (argument: never) => {
      try {
        await run(client, argument);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        void window.showWarningMessage(inert(error.message));
      }
    });
  context.subscriptions.push(
    register("orchplan.copyWorkerBrief", copyWorkerBrief),
    register("orchplan.import", importFile),
  );
}
