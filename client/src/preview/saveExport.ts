import { Uri, window, workspace } from "vscode";
import type { ExportFormat } from "../../../server/src/protocol/preview";

const EXTENSIONS: Record<ExportFormat, string> = { mermaid: "mmd", svg: "svg", html: "html" };

/** Asks where to, proposing `stem` in `folder`. Returns the file unless the person cancels. */
export async function saveExport(
  format: ExportFormat,
  text: string,
  stem: string,
  folder = workspace.workspaceFolders?.[0]?.uri,
): Promise<Uri | undefined> {
  const extension = EXTENSIONS[format];
  const target = await window.showSaveDialog({
    defaultUri: folder && Uri.joinPath(folder, `${stem}.${extension}`),
    filters: { [format]: [extension] },
  });
  if (target) await workspace.fs.writeFile(target, new TextEncoder().encode(text));
  return target;
}
