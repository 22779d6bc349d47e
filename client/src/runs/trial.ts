import { tmpdir } from "node:os";
import { commands, Uri, ViewColumn, window } from "vscode";
import { pathFrom, realPathOf } from "../../../server/src/hosts/git/repository";
import { PREVIEW_COMMAND } from "../../../server/src/protocol/lists";
import { TRIAL_PREFIX } from "../../../server/src/protocol/runJobs";
import type { DoJob } from "./jobs";
import type { RunPort } from "../preview/runPort";

/** In a scratch repository only the stand-in works, so trying the buttons there never costs the user's agent a token. */
export const isTrial = (path: string): boolean =>
  pathFrom(realPathOf(tmpdir()), realPathOf(path)).startsWith(TRIAL_PREFIX);

/** It opens in this window, so there is no new workspace to trust. */
export async function tryRun(doJob: DoJob, act: RunPort["act"]): Promise<void> {
  const uri = Uri.file(await doJob("makeTrial", {}));
  await window.showTextDocument(uri, { viewColumn: ViewColumn.One, preview: false });
  await commands.executeCommand(PREVIEW_COMMAND, uri, 0);
  await act({ uri: uri.toString(), list: 0 }, { kind: "runPlan" });
}
