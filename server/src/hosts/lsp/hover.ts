import type { HoverParams } from "vscode-languageserver";
import { type FileCount, hover, loadFileCount } from "../../planner/editing";
import { toMarkup } from "./convert";
import { aboutDocument, offsetOf } from "./requests";
import type { Session } from "./session";
import type { FileIndex } from "./workspace/fileIndex";

/** Milliseconds. The folders read by then are kept, so the next hover gets further. */
const COUNTING_TIME = 1_000;

export function serveHover(session: Session): void {
  const counter =
    (files: FileIndex) =>
    async (path: string): Promise<FileCount> => {
      const deadline = Date.now() + COUNTING_TIME;
      const pause = (): Promise<boolean> => session.host.nextTurn().then(() => Date.now() < deadline);
      const { countFiles } = await loadFileCount();
      return countFiles(path, { read: (folder) => files.read(folder), pause });
    };
  session.connection.onHover(
    aboutDocument(session, async (snapshot, params: HoverParams) => {
      const { analysis, locator, place } = snapshot;
      const found = await hover(analysis, offsetOf(snapshot, params), place.files && counter(place.files));
      const formats = session.capabilities.textDocument?.hover?.contentFormat;
      return found && { range: locator.rangeOf(found.span), contents: toMarkup(found.text, formats) };
    }),
  );
}
