// Comments on the lines of a task's changes. They wait, also through a reload, until the task is sent back.
import {
  commands,
  type Comment,
  type CommentController,
  CommentMode,
  type CommentReply,
  comments,
  type CommentThread,
  CommentThreadCollapsibleState,
  Disposable,
  type Memento,
  Range,
  type TextDocument,
  Uri,
  workspace,
} from "vscode";
import { Refusal } from "../../../../server/src/base/refusal";
import { actionsFor } from "../../../../server/src/protocol/runActions";
import type { RunPort } from "../../preview/runPort";
import { addressOf, type KnownRuns, type TaskInRun } from "../knownRuns";
import { showingRefusal } from "../messages";
import { type FileInDiff, fileInDiff, workKeyOf } from "./diff";
import type { LineComment } from "./lineComments";

const STORE_KEY = "orchplan.reviewComments";

interface SavedComment extends LineComment {
  readonly runFolder: string;
  readonly workKey: string;
  readonly uri: string;
}

const takesComments = ({ run, task }: TaskInRun): boolean =>
  actionsFor(run.state, task).some((kind) => kind === "sendBack" || kind === "answer");

export class ReviewComments {
  /** It is made when a task first takes comments, since it brings the Comments panel with it. */
  private controller: CommentController | undefined;
  private readonly threads = new Map<SavedComment, CommentThread>();
  private saved: readonly SavedComment[];
  private commentable = "";

  constructor(
    private readonly runs: KnownRuns,
    private readonly store: Memento,
  ) {
    this.saved = store.get<SavedComment[]>(STORE_KEY, []);
  }

  register(act: RunPort["act"]): Disposable {
    const addAndSend = async (reply: CommentReply): Promise<void> => {
      const { run, task } = await this.add(reply);
      await act(addressOf(run), { kind: "sendBack", id: task.id, text: "" });
    };
    return Disposable.from(
      this.runs.onDidChange(() => this.followRuns()),
      commands.registerCommand("orchplan.addReviewComment", (reply: CommentReply) =>
        showingRefusal(() => this.add(reply)),
      ),
      commands.registerCommand("orchplan.sendReviewComments", (reply: CommentReply) =>
        showingRefusal(() => addAndSend(reply)),
      ),
      commands.registerCommand("orchplan.deleteReviewComment", (comment: Comment) =>
        this.keep((each) => !this.threads.get(each)?.comments.includes(comment)),
      ),
      { dispose: () => this.controller?.dispose() },
    );
  }

  of(work: TaskInRun): LineComment[] {
    return this.saved.filter(({ workKey }) => workKey === workKeyOf(work));
  }

  forget(work: TaskInRun): void {
    this.keep(({ workKey }) => workKey !== workKeyOf(work));
  }

  private async add({ thread, text }: CommentReply): Promise<FileInDiff> {
    const file = fileInDiff(this.runs, thread.uri);
    if (!file || !takesComments(file))
      throw new Refusal("The task has moved on from this diff. Review its changes again.");
    const document = await workspace.openTextDocument(thread.uri);
    const [first, last] = [thread.range?.start.line ?? 0, thread.range?.end.line ?? 0];
    const lines = document.getText(new Range(first, 0, last, Number.MAX_SAFE_INTEGER)).split(/\r?\n/);
    const { path, isOnOldText, run } = file;
    const place = { runFolder: run.folder, workKey: workKeyOf(file), uri: thread.uri.toString() };
    const comment = { ...place, path, isOnOldText, firstLine: first + 1, lines, text };
    this.show(comment, thread);
    this.save([...this.saved, comment]);
    return file;
  }

  private show(comment: SavedComment, thread: CommentThread): void {
    thread.comments = [{ body: comment.text, mode: CommentMode.Preview, author: { name: "You" } }];
    thread.label = "Goes to the agent when you send the task back";
    thread.canReply = false;
    thread.collapsibleState = CommentThreadCollapsibleState.Expanded;
    this.threads.set(comment, thread);
  }

  private keep(isKept: (comment: SavedComment) => boolean): void {
    const gone = this.saved.filter((comment) => !isKept(comment));
    if (gone.length === 0) return;
    this.save(this.saved.filter((comment) => !gone.includes(comment)));
    for (const comment of gone) {
      this.threads.get(comment)?.dispose();
      this.threads.delete(comment);
    }
  }

  private save(saved: readonly SavedComment[]): void {
    this.saved = saved;
    void this.store.update(STORE_KEY, saved);
  }

  private followRuns(): void {
    const works = this.runs.all.flatMap((run) => run.state.tasks.map((task) => ({ run, task })));
    if (this.saved.length > 0) {
      const open = new Set(works.filter(({ task }) => task.state !== "done" && task.worktree).map(workKeyOf));
      // A run that is not reported may only be waiting for a new language server.
      this.keep(
        ({ runFolder, workKey }) => open.has(workKey) || !this.runs.all.some(({ folder }) => folder === runFolder),
      );
    }
    const wanted = works.filter(takesComments);
    const commentable = wanted.map((work) => `${workKeyOf(work)} ${work.task.sealedTree ?? ""}`).join();
    if (commentable === this.commentable) return;
    this.commentable = commentable;
    const controller = (this.controller ??= comments.createCommentController("orchplan.review", "OrchPlan Review"));
    controller.options = { prompt: "Comment for the agent", placeHolder: "What should the agent change here?" };
    // A new provider makes the editor ask again.
    controller.commentingRangeProvider = { provideCommentingRanges: (document) => this.rangesIn(document) };
    const keys = new Set(wanted.map(workKeyOf));
    for (const comment of this.saved.filter((each) => keys.has(each.workKey) && !this.threads.has(each))) {
      const range = new Range(comment.firstLine - 1, 0, comment.firstLine + comment.lines.length - 2, 0);
      this.show(comment, controller.createCommentThread(Uri.parse(comment.uri), range, []));
    }
  }

  private rangesIn({ uri, lineCount }: TextDocument): Range[] {
    const file = fileInDiff(this.runs, uri);
    return file && takesComments(file) ? [new Range(0, 0, lineCount - 1, 0)] : [];
  }
}
