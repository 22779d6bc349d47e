// The diff of a review, and the question that goes with it.
import {
  CancellationTokenSource,
  commands,
  type Tab,
  TabInputTextDiff,
  type TextDocument,
  type Uri,
  window,
  workspace,
} from "vscode";
import type { SavedPrompt } from "../../../../server/src/protocol/audit";
import { inert } from "../../handoff/ask";

/** The left side of the diff. */
const SAVED_SCHEME = "orchplan-saved-prompt";

const isDiffFrom =
  (left: Uri) =>
  ({ input }: Tab) =>
    input instanceof TabInputTextDiff && input.original.toString() === left.toString();

const WRITE = "Write the new prompt";

function choicesFor(task: string, isConflict: boolean) {
  // A taller pick would hide the first line, which is often the whole prompt. A conflict is worth that, since
  // Enter pressed from habit must not undo somebody's change.
  return isConflict
    ? {
        items: [{ label: "Keep editing" }, { label: WRITE, description: "replaces all of the left side" }],
        placeHolder: `${task} changed meanwhile. The left side is what its scheduler holds now.`,
      }
    : {
        items: [{ label: WRITE, description: "nothing else in the task changes" }],
        placeHolder: `Change ${task}? Enter writes it; Escape goes back to editing.`,
      };
}

/**
 * The text on the right of the diff at the moment of consent, or undefined without consent. The question is a pick and
 * not a dialog, so that the diff can be scrolled and edited while it stands. It is withdrawn if the diff leaves the screen.
 */
export async function askToWrite(
  document: TextDocument,
  saved: SavedPrompt,
  isConflict: boolean,
): Promise<string | undefined> {
  const { uri } = document;
  const left = uri.with({ scheme: SAVED_SCHEME, fragment: saved.revision });
  const provider = workspace.registerTextDocumentContentProvider(SAVED_SCHEME, {
    provideTextDocumentContent: () => saved.text,
  });
  const withdrawal = new CancellationTokenSource();
  await commands.executeCommand("vscode.diff", left, uri, `${uri.query}: saved ↔ new`, { preview: false });
  const listener = window.tabGroups.onDidChangeTabs(() => {
    if (!window.tabGroups.all.some(({ activeTab }) => activeTab && isDiffFrom(left)(activeTab))) withdrawal.cancel();
  });
  try {
    const { items, placeHolder } = choicesFor(inert(uri.query), isConflict);
    const choice = await window.showQuickPick(items, { placeHolder, ignoreFocusOut: true }, withdrawal.token);
    return choice?.label === WRITE ? document.getText() : undefined;
  } finally {
    listener.dispose();
    const hasLeft = withdrawal.token.isCancellationRequested;
    withdrawal.dispose();
    if (!hasLeft) await window.showTextDocument(document, { preview: false });
    // Closing the only tab of a text with unsaved edits would ask what to do with them.
    if (document.isDirty) await document.save();
    await window.tabGroups.close(window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(isDiffFrom(left))));
    provider.dispose();
  }
}
