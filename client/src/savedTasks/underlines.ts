import { type Diagnostic, DiagnosticSeverity, Disposable, MarkdownString, type TextEditor, window } from "vscode";

const COLORS = [
  [DiagnosticSeverity.Error, "editorError"],
  [DiagnosticSeverity.Warning, "editorWarning"],
  [DiagnosticSeverity.Information, "editorInfo"],
] as const;

/** Squiggles with a hover that add nothing to Problems, for a finding that is listed there under another file. */
export class Underlines implements Disposable {
  private readonly kinds = COLORS.map(([severity, color]) => ({
    severity,
    type: window.createTextEditorDecorationType({
      textDecoration: `underline wavy var(--vscode-${color}-foreground) 1px; text-decoration-skip-ink: none`,
    }),
  }));

  draw(editor: TextEditor, diagnostics: readonly Diagnostic[]): void {
    for (const { severity, type } of this.kinds)
      editor.setDecorations(
        type,
        diagnostics
          .filter((diagnostic) => diagnostic.severity === severity)
          .map(({ range, message, code }) => ({
            range,
            hoverMessage: new MarkdownString().appendText(`${message} orchplan(${code as string})`),
          })),
      );
  }

  dispose(): void {
    Disposable.from(...this.kinds.map(({ type }) => type)).dispose();
  }
}
