import { type Diagnostic, Disposable, EventEmitter, Range, type TextDocument, Uri, workspace } from "vscode";
import type { Edited, PromptInsight } from "../../../../server/src/protocol/audit";
import type { CurrentAudit } from "../currentAudit";
import { diagnosticOf, rangeOf } from "../diagnostics";
import { PROMPT_SCHEME } from "../places";
import type { Ask } from "../server";

/** A check reads the skill folders again, so it waits for a pause in the typing. */
const PAUSE_MS = 250;

const OWNERS_FILES = [
  [/\/automations\/[^/]+\/automation\.toml$/, "codex"],
  [/\/(scheduled-tasks|Scheduled)\/[^/]+\/SKILL\.md$|\/\.claude\/scheduled_tasks\.json$/, "claude"],
] as const;
const PROSE_FILE = /\.(md|txt|prompt)$/;
/** Only the key is looked for: the server knows which of its values make a draft. */
const DRAFT = /^\s*---[ \t]*\r?\n(?:(?!---).*\r?\n)*?["']?scheduler["']?[ \t]*:/i;
const FRONT_MATTER = new Range(0, 0, 40, 0);

export interface CheckedText {
  readonly document: TextDocument;
  readonly problems: readonly { readonly diagnostic: Diagnostic; readonly isElsewhere: boolean }[];
}

/** Checks each open prompt, scheduler's file and draft as it is typed, and again after every audit. */
export class LiveChecks implements Disposable {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly checked = new Map<TextDocument, CheckedText>();
  private readonly timers = new Map<TextDocument, NodeJS.Timeout>();
  private insights = new WeakMap<TextDocument, { version: number; insight: Promise<PromptInsight | undefined> }>();
  /** The scheduler that takes a prompt from each file of prose. */
  private owners = new Map<string, string>();
  private readonly subscriptions: Disposable;

  constructor(
    private readonly ask: Ask,
    private readonly current: CurrentAudit,
  ) {
    this.subscriptions = Disposable.from(
      this.changed,
      current.onDidChange(() => this.checkAll()),
      workspace.onDidOpenTextDocument((document) => this.checkAfter(0, document)),
      workspace.onDidChangeTextDocument(({ document }) => this.checkAfter(PAUSE_MS, document)),
      workspace.onDidCloseTextDocument((document) => this.forget(document)),
    );
    this.checkAll();
  }

  get texts(): CheckedText[] {
    return [...this.checked.values()];
  }

  async insightOf(document: TextDocument): Promise<PromptInsight | undefined> {
    const edited = this.editedIn(document);
    if (!edited) return undefined;
    if (this.insights.get(document)?.version !== document.version) {
      // A task that has been deleted meanwhile has nothing to show.
      const insight = this.ask("orchplan/checkPrompt", { ...edited, text: document.getText() }).catch(() => undefined);
      this.insights.set(document, { version: document.version, insight });
    }
    return this.insights.get(document)?.insight;
  }

  dispose(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
    this.subscriptions.dispose();
  }

  private checkAll(): void {
    this.owners = new Map(
      this.current.audit?.report.tasks.flatMap(({ promptFile = "", owner }) =>
        PROSE_FILE.test(promptFile) ? [[Uri.file(promptFile).fsPath, owner] as const] : [],
      ),
    );
    this.insights = new WeakMap();
    for (const document of workspace.textDocuments) this.checkAfter(0, document);
  }

  private editedIn(document: TextDocument): Edited | undefined {
    const { uri } = document;
    if (uri.scheme === PROMPT_SCHEME) return { task: uri.query };
    if (uri.scheme !== "file" && uri.scheme !== "untitled") return undefined;
    const owner =
      OWNERS_FILES.find(([pattern]) => pattern.test(uri.path))?.[1] ??
      this.owners.get(uri.fsPath) ??
      (DRAFT.test(document.getText(FRONT_MATTER)) ? "draft" : undefined);
    return owner === undefined ? undefined : { file: uri.fsPath, owner };
  }

  private checkAfter(delay: number, document: TextDocument): void {
    if (!this.editedIn(document)) {
      this.forget(document);
      return;
    }
    clearTimeout(this.timers.get(document));
    this.timers.set(
      document,
      setTimeout(() => void this.check(document), delay),
    );
  }

  private async check(document: TextDocument): Promise<void> {
    const timer = this.timers.get(document);
    const insight = await this.insightOf(document);
    // A later edit, a later audit or the closing of the document has made this answer an old one.
    if (this.timers.get(document) !== timer) return;
    if (!insight) {
      this.forget(document);
      return;
    }
    const problems = insight.problems.map((problem) => ({
      diagnostic: diagnosticOf(rangeOf(document, problem), problem),
      isElsewhere: problem.isElsewhere,
    }));
    this.checked.set(document, { document, problems });
    this.changed.fire();
  }

  private forget(document: TextDocument): void {
    clearTimeout(this.timers.get(document));
    this.timers.delete(document);
    if (this.checked.delete(document)) this.changed.fire();
  }
}
