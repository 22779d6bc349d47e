import type { Connection } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { type DirectoryEntry, READ_DIRECTORY, READ_FILE } from "../../../protocol/files";

/** Where a project's files are: on the server's disk, or with the client. */
export interface FileSystem {
  readDirectory(uri: URI): Promise<readonly DirectoryEntry[] | null>;
  /** Null if there is no such file. Rejects if there is one that cannot be read. */
  readFile(uri: URI, maxBytes?: number): Promise<string | null>;
  /** Only a disk can answer this at once. */
  exists?(uri: URI): boolean;
  /** As `ProjectFiles.textOf`. */
  textOf?(uri: URI): string | undefined;
  /** As `ProjectFiles.realPath`. Only a disk knows where a link leads. */
  realPath?(root: URI, path: string): string | undefined;
  /** Differs after the file, or the folder's list of names, has changed. Only a disk has one. */
  stamp?(uri: URI): string;
}

export const clientFileSystem = (connection: Connection): FileSystem => ({
  readDirectory: (uri) => connection.sendRequest(READ_DIRECTORY, { uri: uri.toString() }),
  readFile: (uri) => connection.sendRequest(READ_FILE, { uri: uri.toString() }),
});

/** Editors spell a drive letter in either case. The path of the result has one spelling. */
export const parseUri = (uri: string): URI => URI.parse(URI.parse(uri).toString());

/** The path from `folder` to `uri`, if that lies in it. */
export function pathWithin(folder: URI, uri: URI): string | undefined {
  // As text, drive letters and escapes have one spelling.
  const base = folder.toString().replace(/\/?$/, "/");
  const text = `${uri.toString()}/`;
  return text.startsWith(base) ? decodeURIComponent(text.slice(base.length, -1)) : undefined;
}
