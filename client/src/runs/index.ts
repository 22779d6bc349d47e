import { commands, type ExtensionContext, Uri } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import { SAVE_FILES_COMMAND } from "../../../server/src/protocol/editorRuns";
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
import { registerQuickFixes } from "./quickFixes";
import { ReportPanel } from "./report";
import { ReviewComments } from "./review/comments";
import { serveCommittedFiles } from "./review/diff";
import { registerVerdicts } from "./review/verdicts";
import { chooseAgent, openRunSettings } from "./settings";
import { registerRunStatus } from "./statusItem";
import { saveUnder } from "./steering";
import { registerOfferToClose, registerStrayWarning, registerTaskStatus } from "./taskWindow";
import { tryRun } from "./trial";

export function registerRuns(context: ExtensionContext, client: BaseLanguageClient, lists: Lists): RunPort & PlanRuns {
  const runs = new KnownRuns(context, client);
  const doJob = jobsOf(context);
  const comments = new ReviewComments(runs, context.workspaceState);
  const report = new ReportPanel(doJob);
  const { act } = new RunActions(runs, doJob, comments, report);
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
    commands.registerCommand(SAVE_FILES_COMMAND, (...uris: string[]) =>
      showingRefusal(() => Promise.all(uris.map((uri) => saveUnder(Uri.parse(uri).fsPath)))),
    ),
    ...registerActionCommands({ runs, lists, doJob, act }),
    registerLenses(client, lists, runs),
    registerTaskStatus(runs, act),
    registerRunStatus(runs),
    registerOfferToClose(runs),
    ...registerStrayWarning(runs, act),
    registerNotifications(runs, act, context.workspaceState),
    registerQuickFixes(client, runs),
    registerVerdicts(runs, act),
    comments.register(act),
    report.register(),
    serveCommittedFiles(runs),
  );
  return portOf(runs, act);
}
