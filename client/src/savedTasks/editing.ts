import {
  CodeAction,
  CodeActionKind,
  CompletionItem,
  CompletionItemKind,
  type Diagnostic,
  type DiagnosticCollection,
  Disposable,
  type DocumentSelector,
  languages,
  type LocationLink,
  type Position,
  Range,
  type TextDocument,
  Uri,
  workspace,
  WorkspaceEdit,
} from "vscode";
import type { Edited, PromptInsight } from "../../../server/src/protocol/audit";
import { contains, type Span, touches } from "../../../server/src/base/text/span";
import { diagnosticOf, PROMPT_SCHEME } from "./places";
import type { Ask } from "./server";

/** A check reads the skill folders again, so it waits for a pause in the typing. */
const PAUSE_MS = 250;

const SELECTOR: DocumentSelector = [
  { scheme: PROMPT_SCHEME },
  { scheme: "file", pattern: "**/*.{md,txt,prompt,toml,json}" },
  { scheme: "untitled" },
];
const OWNERS_FILES = [
  [/\/automations\/[^/]+\/automation\.toml$/, "codex"],
  [/\/(scheduled-tasks|Scheduled)\/[^/]+\/SKILL\.md$|\/\.claude\/scheduled_tasks\.json$/, "claude"],
] as const;
const DRAFT = /^---\r?\n(?:(?!---).*\r?\n)*?scheduler: *(codex|claude|openclaw)\b/i;
const FRONT_MATTER = new Range(0, 0, 12, 0);

const rangeOf = (document: TextDocument, { start, end }: Span): Range =>
  new Range(document.positionAt(start), document.positionAt(end));

interface LastAudit {
  /** The scheduler that takes a prompt from this file. */
  ownerOf(file: Uri): string | undefined;
  /** What a file shows while it is not being edited. */
  diagnosticsIn(file: Uri): Diagnostic[];
  outdated(): void;
}

/** Diagnostics, completion, definitions and quick fixes in a prompt that is being edited. */
export class PromptEditing {
  private readonly insights = new WeakMap<
    TextDocument,
    { version: number; insight: Promise<PromptInsight | undefined> }
  >();
  private readonly timers = new WeakMap<TextDocument, NodeJS.Timeout>();

  constructor(
    private readonly ask: Ask,
    private readonly diagnostics: DiagnosticCollection,
    private readonly audit: LastAudit,
  ) {}

  register(): Disposable {
    this.checkAll();
    return Disposable.from(
      workspace.onDidOpenTextDocument((document) => this.check(document)),
      workspace.onDidChangeTextDocument(({ document }) => this.check(document)),
      workspace.onDidSaveTextDocument(
        (document) => document.uri.scheme === "file" && this.editedIn(document) && this.audit.outdated(),
      ),
      workspace.onDidCloseTextDocument((document) => this.forget(document)),
      languages.registerCompletionItemProvider(
        SELECTOR,
        { provideCompletionItems: this.complete.bind(this) },
        "$",
        "/",
      ),
      languages.registerDefinitionProvider(SELECTOR, { provideDefinition: this.define.bind(this) }),
      languages.registerCodeActionsProvider(
        SELECTOR,
        { provideCodeActions: this.fixes.bind(this) },
        { providedCodeActionKinds: [CodeActionKind.QuickFix] },
      ),
    );
  }

  checkAll(): void {
    for (const document of workspace.textDocuments) {
      this.insights.delete(document);
      this.check(document);
    }
  }

  private editedIn(document: TextDocument): Edited | undefined {
    const { uri } = document;
    if (uri.scheme === PROMPT_SCHEME) return { task: uri.query };
    if (uri.scheme !== "file" && uri.scheme !== "untitled") return undefined;
    const owner =
      OWNERS_FILES.find(([pattern]) => pattern.test(uri.path))?.[1] ??
      this.audit.ownerOf(uri) ??
      (DRAFT.test(document.getText(FRONT_MATTER)) ? "draft" : undefined);
    return owner === undefined ? undefined : { file: uri.fsPath, owner };
  }

  private async insightOf(document: TextDocument): Promise<PromptInsight | undefined> {
    const edited = this.editedIn(document);
    if (!edited) return undefined;
    if (this.insights.get(document)?.version !== document.version) {
      // A task that has been deleted meanwhile has nothing to show.
      const insight = this.ask("orchplan/checkPrompt", { ...edited, text: document.getText() }).catch(() => undefined);
      this.insights.set(document, { version: document.version, insight });
    }
    return this.insights.get(document)?.insight;
  }

  private check(document: TextDocument): void {
    if (!this.editedIn(document)) {
      this.forget(document);
      return;
    }
    const { version } = document;
    const publish = async () => {
      const { problems = [] } = (await this.insightOf(document)) ?? {};
      if (document.version !== version || document.isClosed) return;
      this.diagnostics.set(
        document.uri,
        problems.map((problem) => diagnosticOf(rangeOf(document, problem), problem)),
      );
    };
    clearTimeout(this.timers.get(document));
    this.timers.set(
      document,
      setTimeout(() => void publish(), PAUSE_MS),
    );
  }

  private forget(document: TextDocument): void {
    clearTimeout(this.timers.get(document));
    if (this.timers.delete(document)) this.diagnostics.set(document.uri, this.audit.diagnosticsIn(document.uri));
  }

  private async complete(document: TextDocument, position: Position): Promise<CompletionItem[] | undefined> {
    const [typed, sigil] =
      /(?<=^|\\n|[^\w/$.])([$/])[\w:-]*$/.exec(
        document.lineAt(position).text.slice(0, position.character).slice(-200),
      ) ?? [];
    if (typed === undefined) return undefined;
    const prompt = (await this.insightOf(document))?.prompts.find((span) =>
      contains(span, document.offsetAt(position)),
    );
    if (!prompt || prompt.sigil !== sigil) return undefined;
    const range = new Range(position.translate(0, -typed.length), position);
    return prompt.skills.map(({ name, path, description }) =>
      Object.assign(new CompletionItem(prompt.sigil + name, CompletionItemKind.Method), {
        range,
        detail: path,
        documentation: description,
      }),
    );
  }

  private async define(document: TextDocument, position: Position): Promise<LocationLink[] | undefined> {
    const link = (await this.insightOf(document))?.links.find((span) => contains(span, document.offsetAt(position)));
    return link?.files.map((file) => ({
      originSelectionRange: rangeOf(document, link),
      targetUri: Uri.file(file),
      targetRange: new Range(0, 0, 0, 0),
    }));
  }

  private async fixes(document: TextDocument, range: Range): Promise<CodeAction[] | undefined> {
    const selected = { start: document.offsetAt(range.start), end: document.offsetAt(range.end) };
    return (await this.insightOf(document))?.problems.flatMap((problem) => {
      const { fix } = problem;
      if (!fix || !touches(problem, selected)) return [];
      const edit = new WorkspaceEdit();
      edit.replace(document.uri, rangeOf(document, fix), fix.text);
      const diagnostics = [diagnosticOf(rangeOf(document, problem), problem)];
      return [
        Object.assign(new CodeAction(fix.title, CodeActionKind.QuickFix), {
          edit,
          diagnostics,
          isPreferred: fix.certain,
        }),
      ];
    });
  }
}
