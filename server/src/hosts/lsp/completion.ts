import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionParams,
  CompletionTriggerKind,
  InsertTextFormat,
  InsertTextMode,
} from "vscode-languageserver";
import { replace } from "../../base/text/edit";
import { type Completion, completions } from "../../planner/editing";
import { SUGGEST_COMMAND } from "../../protocol/lists";
import { aboutDocument, offsetOf, withFiles } from "./requests";
import type { Session, Snapshot } from "./session";

export const triggerCharacters = [" ", "[", "/", '"', "'", "`", "="];

/** VS Code's own, which it has wherever it has `SUGGEST_COMMAND`. */
const TYPE_COMMAND = "type";

const kinds: Record<Completion["kind"], CompletionItemKind> = {
  key: CompletionItemKind.Property,
  word: CompletionItemKind.Value,
  id: CompletionItemKind.Reference,
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
  glob: CompletionItemKind.Value,
  snippet: CompletionItemKind.Snippet,
};

export function serveCompletion(session: Session): void {
  session.connection.onCompletion(
    aboutDocument(session, async (snapshot, params: CompletionParams) => {
      const asked = (params.context?.triggerKind ?? CompletionTriggerKind.Invoked) === CompletionTriggerKind.Invoked;
      const found = await withFiles(snapshot, () => completions(snapshot.analysis, offsetOf(snapshot, params), asked));
      const items = found.flatMap((completion, index) => toItem(session, snapshot, completion, index) ?? []);
      // Values are asked for anew at each letter: the menu must close on a whole one, and a large folder is filtered.
      const isIncomplete = found.some(({ kind }) => kind !== "key" && kind !== "snippet");
      return items.length > 0 ? { isIncomplete, items } : undefined;
    }),
  );
}

const literal = (text: string): string => text.replace(/[\\$}]/g, "\\$&");

function toItem(
  session: Session,
  { document, locator }: Snapshot,
  completion: Completion,
  index: number,
): CompletionItem | undefined {
  const { kind, label, detail, meaning, filter, continues } = completion;
  const knowsCommands = session.extras.commands?.includes(SUGGEST_COMMAND) === true;
  const typed = knowsCommands ? completion.typed : undefined;
  const edit = typed ? replace(completion.edit, typed.text) : completion.edit;
  const supports = session.capabilities.textDocument?.completion;
  const takesSnippets = supports?.completionItem?.snippetSupport === true;
  if (kind === "snippet" && !takesSnippets) return undefined;

  const range = locator.rangeOf(edit);
  const keepsIndentation = supports?.completionItem?.insertTextModeSupport?.valueSet.includes(InsertTextMode.asIs);
  const { cursor } = edit;
  let newText = edit.text;
  if (cursor !== undefined) {
    const [before, after] = [newText.slice(0, cursor), newText.slice(cursor)];
    // Without a way to put the cursor inside a bracket or quote, closing it is left to the person.
    newText = takesSnippets ? `${literal(before)}$0${literal(after)}` : before;
  } else if (kind === "snippet" && !keepsIndentation) {
    // Such clients indent each further line as the first is.
    const line = document.getText({ start: { line: range.start.line, character: 0 }, end: range.start });
    newText = newText.replaceAll(`\n${/^\s*/.exec(line)?.[0] ?? ""}`, "\n");
  }

  const knownKinds = supports?.completionItemKind?.valueSet;
  const isKnown = knownKinds !== undefined || kinds[kind] <= CompletionItemKind.Reference;
  const next = typed
    ? { title: "Type", command: TYPE_COMMAND, arguments: [{ text: typed.character }] }
    : { title: "Suggest", command: SUGGEST_COMMAND, arguments: [{ auto: true }] };
  return {
    label,
    kind: isKnown ? kinds[kind] : CompletionItemKind.File,
    detail,
    labelDetails: detail && supports?.completionItem?.labelDetailsSupport ? { description: detail } : undefined,
    documentation: meaning,
    filterText: filter,
    sortText: String(index).padStart(5, "0"),
    textEdit: { range, newText },
    insertTextFormat:
      takesSnippets && (kind === "snippet" || cursor !== undefined) ? InsertTextFormat.Snippet : undefined,
    insertTextMode: kind === "snippet" && keepsIndentation ? InsertTextMode.asIs : undefined,
    command: knowsCommands && (typed ?? continues) ? next : undefined,
  };
}
