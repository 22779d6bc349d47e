import { type ExtensionContext, FileType, Uri, workspace } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import { type DirectoryEntry, type FileRequest, READ_DIRECTORY, READ_FILE } from "../../server/src/protocol/files";

const kindOf = (type: FileType): DirectoryEntry["kind"] =>
  type & FileType.SymbolicLink ? "link" : type & FileType.Directory ? "folder" : "file";

/** Reads for the server where it cannot: in a virtual workspace, and in a browser. */
export function registerFiles(context: ExtensionContext, client: BaseLanguageClient): void {
  context.subscriptions.push(
    client.onRequest(READ_DIRECTORY, ({ uri }: FileRequest) =>
      workspace.fs.readDirectory(Uri.parse(uri)).then(
        (entries): DirectoryEntry[] => entries.map(([name, type]) => ({ name, kind: kindOf(type) })),
        () => null,
      ),
    ),
    client.onRequest(READ_FILE, ({ uri }: FileRequest) =>
      workspace.fs.readFile(Uri.parse(uri)).then(
        (bytes) => workspace.decode(bytes, { uri: Uri.parse(uri) }),
        () => null,
      ),
    ),
  );
}
