import {
  CodeAction,
  CodeActionKind,
  CompletionItem,
  CompletionItemKind,
  Disposable,
  type DocumentSelector,
  languages,
  type LocationLink,
  type Position,
  Range,
  type TextDocument,
  Uri,
  WorkspaceEdit,
} from "vscode";
import { contains, touches } from "../../../../server/src/base/text/span";
import { diagnosticOf, rangeOf } from "../diagnostics";
import { PROMPT_SCHEME } from "../places";
import type { LiveChecks } from "./liveChecks";

const SELECTOR: DocumentSelector = [
  { scheme: PROMPT_SCHEME },
  { scheme: "file", pattern: "**/*.{md,txt,prompt,toml,json}" },
  { scheme: "untitled" },
];

/** Completion, definitions and quick fixes in a prompt that is being edited. */
export const registerPromptFeatures = (checks: LiveChecks): Disposable =>
  Disposable.from(
    languages.registerCompletionItemProvider(
      SELECTOR,
      { provideCompletionItems: (document, position) => complete(checks, document, position) },
      "$",
      "/",
    ),
    languages.registerDefinitionProvider(SELECTOR, {
      provideDefinition: (document, position) => define(checks, document, position),
    }),
    languages.registerCodeActionsProvider(
      SELECTOR,
      { provideCodeActions: (document, range) => fixes(checks, document, range) },
      { providedCodeActionKinds: [CodeActionKind.QuickFix] },
    ),
  );

async function complete(
  checks: LiveChecks,
  document: TextDocument,
  position: Position,
): Promise<CompletionItem[] | undefined> {
  const [typed, sigil] =
    /(?<=^|\\n|[^\w/$.])([$/])[\w:-]*$/.exec(document.lineAt(position).text.slice(0, position.character).slice(-200)) ??
    [];
  if (typed === undefined) return undefined;
  const prompt = (await checks.insightOf(document))?.prompts.find((span) =>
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

async function define(
  checks: LiveChecks,
  document: TextDocument,
  position: Position,
): Promise<LocationLink[] | undefined> {
  const link = (await checks.insightOf(document))?.links.find((span) => contains(span, document.offsetAt(position)));
  return link?.files.map((file) => ({
    originSelectionRange: rangeOf(document, link),
    targetUri: Uri.file(file),
    targetRange: new Range(0, 0, 0, 0),
  }));
}

async function fixes(checks: LiveChecks, document: TextDocument, range: Range): Promise<CodeAction[] | undefined> {
  const selected = { start: document.offsetAt(range.start), end: document.offsetAt(range.end) };
  return (await checks.insightOf(document))?.problems.flatMap((problem) => {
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
