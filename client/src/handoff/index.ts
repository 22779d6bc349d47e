import { commands, type ExtensionContext, window } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import { Refusal } from "../../../server/src/base/refusal";
import type { ShownPlan } from "../preview/planPanel";
import { inert } from "./ask";
import { copyWorkerBrief } from "./copyBrief";
import { importFile } from "./importFile";

export function registerHandoff(
  context: ExtensionContext,
  client: BaseLanguageClient,
  shown: () => ShownPlan | undefined,
): void {
  const register = (
    id: string,
    run: (client: BaseLanguageClient, shown: ShownPlan | undefined, argument: never) => Promise<void>,
  ) =>
    commands.registerCommand(id, async (argument: never) => {
      try {
        await run(client, shown(), argument);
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
