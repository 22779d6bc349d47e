import { workspace } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import type { AuditRequests } from "../../../server/src/protocol/audit";

export type Ask = <Method extends keyof AuditRequests>(
  method: Method,
  params: WithoutWorkspaces<AuditRequests[Method]["params"]>,
) => Promise<AuditRequests[Method]["result"]>;

type WithoutWorkspaces<Params> = Params extends unknown ? Omit<Params, "workspaces"> : never;

export const askerOf =
  (client: BaseLanguageClient): Ask =>
  (method, params) => {
    const folders = workspace.workspaceFolders?.filter(({ uri }) => uri.scheme === "file") ?? [];
    return client.sendRequest(method, { ...params, workspaces: folders.map(({ uri }) => uri.fsPath) });
  };

/** A refusal from the server, as a sentence. */
export const reasonOf = (error: unknown): string =>
  (error as Error).message.replace(/^./, (first) => first.toUpperCase()).replace(/[.?]?$/, (end) => end || ".");
