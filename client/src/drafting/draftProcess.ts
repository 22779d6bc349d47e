// Runs `orchplan draft` on the editor's own Node. It outlives a reload of the window, and still writes its plan.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text as textOf } from "node:stream/consumers";
import type { CancellationToken } from "vscode";
import { Refusal } from "../../../server/src/base/refusal";
import { endProcessTree } from "../../../server/src/hosts/node/processes";
import type { DraftResult } from "../../../server/src/protocol/drafting";
import type { Subject } from "./subject";

export interface DraftJob extends Subject {
  readonly executable: string;
  readonly root: string;
  readonly agent: string;
}

/** Nothing if it was cancelled. */
export async function runDraft(
  { executable, root, agent, goal, source }: DraftJob,
  onProgress: (text: string) => void,
  cancellation: CancellationToken,
): Promise<DraftResult | undefined> {
  const from = source ? [`--from=${"path" in source ? source.path : "-"}`] : [];
  const args = [executable, "draft", "--format=json", `--root=${root}`, `--agent=${agent}`, ...from, "--", goal];
  const child = spawn(process.execPath, args, {
    cwd: root,
    env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" },
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  child.stdin.on("error", () => undefined).end(source && "text" in source ? source.text : "");
  cancellation.onCancellationRequested(() => child.pid !== undefined && endProcessTree(child.pid));

  let refusal = "OrchPlan's process ended early, and wrote no plan. Try again.";
  createInterface({ input: child.stderr }).on("line", (line) => {
    if (line.startsWith("orchplan: ")) refusal = line.slice("orchplan: ".length);
    else onProgress(line.trim());
  });
  const [output] = await Promise.all([textOf(child.stdout), once(child, "close")]);
  if (output !== "") return JSON.parse(output) as DraftResult;
  if (cancellation.isCancellationRequested) return undefined;
  throw new Refusal(refusal);
}
