// All that the preview needs of the editor. VS Code is one implementation, and the browser tests are another.
import type { ExportFormat, Query, Requests, ToWebview } from "../../../server/src/protocol/preview";
import type { Edit } from "../../../server/src/base/text/edit";

/** The document whose plan is shown. */
export interface PlanFiles {
  readonly uri: string;
  text(): Promise<string>;
  /** Puts the cursor at an offset and scrolls there. */
  reveal(offset: number, focus: boolean): Promise<void>;
  /** Makes the edits as one undo step. False if the text is no longer `expected`, or cannot be changed. */
  apply(edits: readonly Edit[], expected: string): Promise<boolean>;
  undo(): Promise<void>;
  /** Asks where to, and returns the file's name unless the person cancels. */
  saveBeside(format: ExportFormat, text: string): Promise<string | undefined>;
}

export interface PreviewHost {
  ask<Method extends keyof Requests>(
    method: Method,
    params: Query & Requests[Method]["params"],
  ): Promise<Requests[Method]["result"]>;
  post(message: ToWebview): void;
  copy(text: string): PromiseLike<void>;
  run(command: string, argument?: object): PromiseLike<unknown>;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
