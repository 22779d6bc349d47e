import { fixAll } from "../../planner/editing";
import { removeUnfinishedWrite, replaceTextFile } from "../node/fileWriter";
import { nameOfFile, type OpenedDocument } from "../node/loader";
import { note } from "./output";

/** Writes the safe fixes, and gives the document as it then is. A file that was saved meanwhile is refused. */
export async function fixOnDisk(opened: OpenedDocument): Promise<OpenedDocument> {
  const { analysis, fixed } = fixAll(opened.analysis);
  for (const [index, file] of opened.analysis.sources.files.entries()) {
    const path = nameOfFile(opened, file);
    const text = analysis.sources.files[index]?.text ?? file.text;
    if (text === file.text) await removeUnfinishedWrite(path);
    else await replaceTextFile(path, file.text, text);
  }
  if (fixed > 0) note(`${opened.path}: fixed ${fixed}`);
  return { ...opened, analysis };
}
