// Asks what is to be planned: a goal that is typed, the selection, or the open file.
import { type QuickPickItem, type TextEditor, window, workspace } from "vscode";
import { inert } from "../handoff/ask";

export interface Subject {
  readonly goal: string;
  /** A saved file, or text that stands in no file as it is. */
  readonly source?: { readonly path: string } | { readonly text: string };
}

type Choice = QuickPickItem & Pick<Subject, "source">;

function sourceChoices(editor: TextEditor | undefined): Choice[] {
  if (!editor || editor.document.getText().trim() === "") return [];
  const { document, selection } = editor;
  const description = inert(workspace.asRelativePath(document.uri));
  const selected = document.getText(selection);
  const isSaved = document.uri.scheme === "file" && !document.isDirty;
  const source = isSaved ? { path: document.uri.fsPath } : { text: document.getText() };
  return [
    ...(selected.trim() === ""
      ? []
      : [{ label: "$(selection) Plan from the selection", description, source: { text: selected } }]),
    { label: "$(file) Plan from the open file", description, source },
  ];
}

/** What is typed is the goal, whichever row is taken. Nothing if the question is dismissed. */
export function askForSubject(editor: TextEditor | undefined): Promise<Subject | undefined> {
  const sources = sourceChoices(editor);
  const picker = window.createQuickPick<Choice>();
  picker.title = "Draft a Plan";
  picker.placeholder =
    sources.length > 0 ? "Type what you want done, or choose a text that says it" : "Type what you want done";
  picker.ignoreFocusOut = true;
  let hadGoal: boolean | undefined;
  const showChoices = (): void => {
    const hasGoal = picker.value.trim() !== "";
    if (hasGoal === hadGoal) return;
    hadGoal = hasGoal;
    const choices = [...(hasGoal ? [{ label: "$(target) Plan this goal" }] : []), ...sources];
    const detailOf = ({ source }: Choice) => (hasGoal && source ? "with the goal that you typed" : undefined);
    picker.items = choices.map((choice) => ({ ...choice, detail: detailOf(choice), alwaysShow: true }));
  };
  return new Promise((resolve) => {
    picker.onDidChangeValue(showChoices);
    picker.onDidAccept(() => {
      const [goal, source] = [picker.value.trim(), picker.activeItems[0]?.source];
      if (goal === "" && !source) return;
      resolve({ goal, source });
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    showChoices();
    picker.show();
  });
}
