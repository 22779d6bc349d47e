import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { type CancellationToken, window, workspace } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";
import type { AuditRequests } from "../../../server/src/protocol/audit";
import { forNotification } from "./places";

export type Ask = <Method extends keyof AuditRequests>(
  method: Method,
  params: WithoutWorkspaces<AuditRequests[Method]["params"]>,
  token?: CancellationToken,
) => Promise<AuditRequests[Method]["result"]>;

type WithoutWorkspaces<Params> = Params extends unknown ? Omit<Params, "workspaces"> : never;

export const HOME_SETTING = "orchplan.savedTasks.home";

const workspaces = (): string[] =>
  workspace.workspaceFolders?.filter(({ uri }) => uri.scheme === "file").map(({ uri }) => uri.fsPath) ?? [];

/** The folder that is read in place of the user's own home, if the setting names one. */
export function otherHome(): string | undefined {
  const home = workspace.getConfiguration().get<unknown>(HOME_SETTING);
  if (typeof home !== "string" || home.trim() === "") return undefined;
  return resolve(workspaces()[0] ?? homedir(), home.trim().replace(/^~(?=$|[\\/])/, homedir));
}

export const askerOf =
  (client: BaseLanguageClient): Ask =>
  async (method, params, token) => {
    const home = otherHome();
    if (home !== undefined && !existsSync(home))
      throw new Error(`the setting ${HOME_SETTING} names ${home}, which does not exist`);
    const complete = { ...params, workspaces: workspaces(), home };
    // The library would take a missing token for a second parameter.
    return token ? client.sendRequest(method, complete, token) : client.sendRequest(method, complete);
  };

/** A refusal from the server, as a sentence. */
export const reasonOf = (error: unknown): string =>
  (error as Error).message.replace(/^./, (first) => first.toUpperCase()).replace(/[.?]?$/, (end) => end || ".");

export const showRefusal = (error: unknown): void => void window.showErrorMessage(forNotification(reasonOf(error)));
