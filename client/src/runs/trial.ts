import { commands, Uri, ViewColumn, window } from "vscode";
import { PREVIEW_COMMAND } from "../../../server/src/protocol/lists";
import type { RunPort } from "../preview/runPort";
import type { DoJob } from "./jobs";

/** It opens in this window, so there is no new workspace to trust. */
export async function tryRun(doJob: DoJob, act: RunPort["act"]): Promise<void> {
  const uri = Uri.file(await doJob("makeTrial", {}));
  await window.showTextDocument(uri, { viewColumn: ViewColumn.One, preview: false });
  await commands.executeCommand(PREVIEW_COMMAND, uri, 0);
  await act({ uri: uri.toString(), list: 0 }, { kind: "runPlan" });
}
