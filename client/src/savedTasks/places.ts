import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { type Command, commands, Location, Range, type TextDocumentShowOptions, Uri } from "vscode";
import { withTilde } from "../../../server/src/audit/display";
import type { FindingPlace, TaskReport } from "../../../server/src/protocol/audit";
import { inert } from "../handoff/ask";

export const VIEW = "orchplan.savedTasks";
export const PROMPT_SCHEME = "orchplan-prompt";

/** The path names the tab; the query names the task. */
export const promptUri = (task: string): Uri =>
  Uri.from({ scheme: PROMPT_SCHEME, path: `/${task.replace(/[\\/]/g, "-").replace(":", "/")}.md`, query: task });

/** False for a database, and for the command that prints a scheduler's record. */
const isTextFile = (file: string): boolean => isAbsolute(file) && !file.endsWith(".db");

/** A finding in a store that is no text file, such as the crontab, is shown in the task's prompt. */
export function locationOf(place: FindingPlace): Location {
  const inFile = isTextFile(place.file);
  const { line = 1, column = 1, endLine = 1, endColumn = 1 } = (inFile ? place : place.inPrompt) ?? {};
  const uri = inFile ? Uri.file(place.file) : promptUri(place.taskKeys[0] ?? "");
  return new Location(uri, new Range(line - 1, column - 1, endLine - 1, endColumn - 1));
}

export interface Destination {
  readonly uri: Uri;
  readonly range?: Range;
}

/** A task's prompt or, if it has none that can be read, its record. */
export const destinationOfTask = ({ key, prompt, file, line }: TaskReport): Destination =>
  prompt === undefined && isTextFile(file)
    ? { uri: Uri.file(file), range: new Range(line - 1, 0, line - 1, 0) }
    : { uri: promptUri(key) };

export const opening = ({ uri, range }: Destination): Command => ({
  command: "vscode.open",
  title: "Open",
  arguments: [uri, { selection: range }],
});

export const reveal = ({ uri, range }: Destination, options?: TextDocumentShowOptions): Thenable<unknown> =>
  commands.executeCommand("vscode.open", uri, { ...options, selection: range });

export const withShortPaths = (text: string): string => withTilde(text, homedir());

export const forNotification = (text: string): string => inert(withShortPaths(text));
