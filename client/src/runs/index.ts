import { commands, type ExtensionContext } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import type { Lists } from "../lists";
import type { PlanRuns } from "../plans/planRuns";
import type { RunPort } from "../preview/runPort";
import { RunActions } from "./actions";
import { hasGit } from "./availability";
import { registerActionCommands } from "./commands";
import { jobsOf } from "./jobs";
import { KnownRuns } from "./knownRuns";
import { registerLenses } from "./lenses";
import { showingRefusal } from "./messages";
import { registerNotifications } from "./notifications";
import { portOf } from "./port";
import { serveCommittedFiles } from "./review";
import { chooseAgent, openRunSettings } from "./settings";
import { registerStrayWarning, registerTaskStatus } from "./taskWindow";
import { tryRun } from "./trial";

export function registerRuns(context: ExtensionContext, client: BaseLanguageClient, lists: Lists): RunPort & PlanRuns {
  const runs = new KnownRuns(context, client);
  const doJob = jobsOf(context);
  const { act } = new RunActions(runs, doJob);
  let hasRun = false;
  void commands.executeCommand("setContext", "orchplan.hasGit", hasGit());
  context.subscriptions.push(
    runs.onDidChange(() => {
      if (hasRun === runs.all.length > 0) return;
      hasRun = !hasRun;
      void commands.executeCommand("setContext", "orchplan.hasRun", hasRun);
    }),
    commands.registerCommand("orchplan.tryRun", () => showingRefusal(() => tryRun(doJob, act))),
    commands.registerCommand("orchplan.chooseAgent", () => showingRefusal(chooseAgent)),
    commands.registerCommand("orchplan.openRunSettings", () => openRunSettings()),
    ...registerActionCommands({ runs, lists, doJob, act }),
    registerLenses(client, lists, runs),
    registerTaskStatus(runs, act),
    ...registerStrayWarning(runs),
    registerNotifications(runs, act),
    serveCommittedFiles(runs),
  );
  return portOf(runs, act);
}
