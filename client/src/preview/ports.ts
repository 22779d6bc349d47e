// All that the preview needs of the editor. VS Code is one implementation, and the browser tests are another.
import type { ExportFormat, FileChange, Query, Requests, ToWebview } from "../../../server/src/protocol/preview";
import type { RunPort } from "./runPort";

/** The files that plans are written in, each named by its URI. */
export interface PlanFiles {
  /** The text as the person sees it, saved or not. A folder's text is empty. */
  text(uri: string): Promise<string>;
  /** Puts the cursor at an offset and scrolls there. */
  reveal(uri: string, offset: number, focus: boolean): Promise<void>;
  /** Makes all the changes as one undo step. False if a file no longer has the expected text, or cannot be changed. */
  apply(changes: readonly FileChange[]): Promise<boolean>;
  /** Asks where to, and returns the file's name unless the person cancels. */
  saveBeside(uri: string, format: ExportFormat, text: string): Promise<string | undefined>;
}

export interface PreviewHost {
  readonly files: PlanFiles;
  readonly runs?: RunPort | undefined;
  ask<Method extends keyof Requests>(
    method: Method,
    params: Query & Requests[Method]["params"],
  ): Promise<Requests[Method]["result"]>;
  post(message: ToWebview): void;
  copy(text: string): PromiseLike<void>;
  executeCommand(command: string, argument?: object): PromiseLike<unknown>;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
