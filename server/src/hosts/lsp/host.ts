import type { URI } from "vscode-uri";
import type { FileSystem } from "./workspace/fileSystem";

/** What differs between the server in Node and the server in a browser's worker. */
export interface Host {
  readonly disk?: FileSystem;
  /** The project root for a folder that is in no workspace folder. `current` stands in for the working directory. */
  rootOf?(folder: URI | undefined, current: URI | undefined): URI;
  /** The URI of the folder that holds a page for each diagnostic code. */
  readonly explanations?: string;
  /** Resolves once the messages that have already arrived have had a turn. */
  nextTurn(): Promise<void>;
  /** Called when an edited document's last analysis has been let go, before the next is made. */
  betweenAnalyses?(): void;
}
