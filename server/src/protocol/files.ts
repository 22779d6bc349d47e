// How the server reads a workspace that is not on its own disk. A client that serves these announces `files`.

/** Takes a `FileRequest`. Gives `DirectoryEntry[]`, or null if there is no such folder. */
export const READ_DIRECTORY = "orchplan/readDirectory";

/** Takes a `FileRequest`. Gives the text, or null if there is no such file. */
export const READ_FILE = "orchplan/readFile";

export interface FileRequest {
  readonly uri: string;
}

export interface DirectoryEntry {
  readonly name: string;
  /** A link is never followed, so none can make a loop. */
  readonly kind: "file" | "folder" | "link";
}
