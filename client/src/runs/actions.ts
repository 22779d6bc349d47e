// What the buttons of the board, the code lenses, the notifications and the palette do.
import { join } from "node:path";
import { commands, Uri, window } from "vscode";
import { Refusal } from "../../../server/src/base/refusal";
import { quote } from "../../../server/src/base/text/words";
import type { TaskMark } from "../../../server/src/protocol/run";
import type { PlanAction, RunAction, TaskAction } from "../../../server/src/protocol/runActions";
import { columnFor } from "../preview/columns";
import type { RunTarget } from "../preview/runPort";
import { allow, answer, approve, sendBack } from "./answers";
import { requireTrust } from "./availability";
import { finish, start } from "./byHand";
import { configure } from "./configure";
import { endedRunOf } from "./endedRun";
import { end, undo } from "./ending";
import { Cancelled, type DoJob } from "./jobs";
import type { KnownRuns } from "./knownRuns";
import { confirm, notify } from "./messages";
import type { ReportPanel } from "./report";
import type { ReviewComments } from "./review/comments";
import { showChanges } from "./review/diff";
import { handToRunner, runPlan } from "./runner";
import { jobTargetOf, requireTask, savePlan, type Steering, taskNamed } from "./steering";

export class RunActions {
  /** By what they do, so that a double click does it once. */
  private readonly underWay = new Map<string, Promise<void>>();

  constructor(
    private readonly runs: KnownRuns,
    private readonly doJob: DoJob,
    private readonly comments: ReviewComments,
    private readonly report: ReportPanel,
  ) {}

  readonly act = (address: RunTarget, action: RunAction): Promise<void> => {
    const key = JSON.stringify([address.uri, address.list, action]);
    const done = this.underWay.get(key) ?? this.perform(address, action).finally(() => this.underWay.delete(key));
    this.underWay.set(key, done);
    return done;
  };

  private async perform(address: RunTarget, action: RunAction): Promise<void> {
    requireTrust();
    const { runs, doJob, act } = this;
    const steering = { address, target: jobTargetOf(address), runs, doJob, act };
    try {
      await ("id" in action ? this.onTask(steering, action) : this.onPlan(steering, action));
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
    }
  }

  private onPlan(steering: Steering, { kind, setting }: PlanAction): Promise<unknown> {
    switch (kind) {
      case "runPlan":
      case "runAgain":
        return runPlan(steering, { again: kind === "runAgain" });
      case "stop":
        return this.doJob("stop", { target: steering.target });
      case "end":
      case "endAndTick":
        return end(steering, { tick: kind === "endAndTick" });
      case "report":
        return this.report.show(steering.target);
      case "configure":
        return configure(steering, setting);
    }
  }

  private onTask(steering: Steering, { kind, id, paths, text }: TaskAction): PromiseLike<unknown> {
    switch (kind) {
      case "start":
        return start(steering, id);
      case "finish":
      case "finishAnyway":
        return finish(steering, id, { anyway: kind === "finishAnyway" });
      case "cancel":
        return this.doJob("stop", { target: steering.target, id });
      case "answer":
        return answer(steering, this.comments, id, text);
      case "allow":
        return allow(steering, id, paths);
      case "review":
        return showChanges(steering.runs, requireTask(steering, id), paths?.[0]);
      case "approve":
        return approve(steering, this.comments, id);
      case "sendBack":
        return sendBack(steering, this.comments, id, text);
      case "retry":
      case "resume":
      case "handOver":
        return handToRunner(steering, id);
      case "hold":
        return mark(steering, id, "held");
      case "release":
        return mark(steering, id, "open");
      case "markDone":
        return mark(steering, id, "done");
      case "reopen":
        return reopen(steering, id);
      case "undo":
        return undo(steering, id);
      case "openWorktree":
        return openWorktree(steering, id);
      case "openLog":
        return openLog(steering, id);
    }
  }
}

async function mark(steering: Steering, id: string, given: TaskMark): Promise<void> {
  await savePlan(steering);
  const known = steering.runs.of(steering.address)?.state.warnings ?? [];
  const { warnings } = await steering.doJob("mark", { target: steering.target, id, mark: given });
  const added = warnings.filter((warning) => !known.includes(warning));
  if (added.length > 0) notify("warning", added.join(" "));
}

/** A live runner would give the task to an agent at once. */
async function reopen(steering: Steering, id: string): Promise<void> {
  const detail =
    "What it landed stays on the branch, and the task is open again. To take its work back, undo it instead.";
  const hasLanded = taskNamed(steering, id)?.commit !== undefined;
  if (!hasLanded || (await confirm(`Do ${quote(id)} once more?`, detail, "Reopen"))) await mark(steering, id, "open");
}

function openWorktree(steering: Steering, id: string): Thenable<unknown> {
  const run = steering.runs.of(steering.address);
  const ended = run ? undefined : endedRunOf(steering.address);
  const worktree = (ended?.kept.find((work) => work.id === id) ?? taskNamed(steering, id))?.worktree;
  if (worktree === undefined) throw new Refusal(`${quote(id)} has no worktree.`);
  const folder = Uri.file(join(worktree, run?.root ?? ended?.root ?? ""));
  return commands.executeCommand("vscode.openFolder", folder, { forceNewWindow: true, noRecentEntry: true });
}

function openLog(steering: Steering, id: string): Thenable<unknown> {
  const log = taskNamed(steering, id)?.log;
  if (log === undefined) throw new Refusal(`${quote(id)} has no log yet.`);
  return window.showTextDocument(Uri.file(log), { viewColumn: columnFor(Uri.file(log)) });
}
