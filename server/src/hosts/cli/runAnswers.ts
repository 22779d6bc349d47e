// Takes a person's answers in the terminal of `orchplan run`, one waiting task at a time.
import { createInterface, type Interface } from "node:readline";
import { Refusal } from "../../base/refusal";
import { quote, series } from "../../base/text/words";
import type { RunState, RunTask } from "../../protocol/run";
import { finishText } from "../../runner";
import { allowPaths, diffOfTask, finishTask, replyToTask, type RunTarget } from "../runs";

export class Answers {
  private terminal: Interface | undefined;
  /** It stays the same while it waits, so that an answer never goes to another task than it was typed for. */
  private task: RunTask | undefined;
  private readonly pending = new Set<Promise<void>>();

  constructor(
    private readonly target: RunTarget,
    private readonly signal: AbortSignal,
    private readonly redraw: () => void,
    private readonly say: (text: string) => void,
  ) {}

  follow({ tasks }: RunState): void {
    const waiting = tasks.filter(({ phase }) => phase === "asking" || phase === "review");
    const same = waiting.find(({ id }) => id === this.task?.id);
    if (!same) this.stopReading();
    this.task = same ?? waiting[0];
    if (!this.task || this.terminal) return;
    // It has no output of its own, since the line is drawn with the live rows.
    this.terminal = createInterface({ input: process.stdin, terminal: true })
      .on("line", (line) => this.take(line.trim()))
      .on("SIGINT", () => process.emit("SIGINT", "SIGINT"));
    process.stdin.on("keypress", this.redraw);
  }

  rows(): string[] {
    const { task, terminal } = this;
    if (!task || !terminal) return [];
    const paths = task.question?.claims.map(({ path }) => path) ?? [];
    const grant = paths.length > 0 ? `y to grant ${series(paths)}, or ` : "";
    const choices =
      task.phase === "review" ? "d to see its changes, y to approve them, or what to change" : `${grant}your answer`;
    return [`${quote(task.id)} waits for you. Type ${choices}.`, `> ${terminal.line}`];
  }

  async close(): Promise<void> {
    this.stopReading();
    await Promise.all(this.pending);
  }

  private stopReading(): void {
    process.stdin.off("keypress", this.redraw);
    this.terminal?.close();
    this.terminal = undefined;
  }

  private take(line: string): void {
    if (!this.task || line === "") return;
    const answering = this.answer(this.task, line)
      .catch((error: unknown) => this.say(error instanceof Refusal ? error.message : String(error)))
      .finally(() => this.pending.delete(answering));
    this.pending.add(answering);
  }

  private async answer({ id, phase, question, sealedTree }: RunTask, line: string): Promise<void> {
    const { target, signal } = this;
    const isYes = /^(y|yes)$/i.test(line);
    const paths = question?.claims.map(({ path }) => path) ?? [];
    if (phase === "review" && /^d$/i.test(line)) this.say(await diffOfTask(target, id));
    else if (phase === "review" && isYes) {
      const result = await finishTask(target, { id, approvedTree: sealedTree, signal });
      if (!result.landed) this.say(finishText(result));
    } else if (isYes && paths.length > 0) await allowPaths(target, id, paths);
    else await replyToTask(target, id, line);
  }
}
