import type { URI } from "vscode-uri";
import type { BriefOptions } from "../../protocol/handoff";
import type { FileSystem } from "./workspace/fileSystem";

/** What differs between the server in Node and the server in a browser's worker. */
export interface Host {
  readonly disk?: FileSystem;
  /** The project root for a folder that is in no workspace folder. `current` stands in for the working directory. */
  rootOf?(folder: URI | undefined, current: URI | undefined): URI;
  /** What `orchplan brief` prints for a file on disk. `text` stands in for the file until a run of it has begun. */
  briefOf?(
    request: BriefOptions & { path: string; text: string; root?: string; list: number; id: string },
  ): Promise<string>;
  /** The URI of the folder that holds a page for each diagnostic code. */
  readonly explanations?: string;
  /** Lets the event loop run once, so that long work does not hold up the editor's messages. */
  nextTurn(): Promise<void>;
}
