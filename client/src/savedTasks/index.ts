import type { ExtensionContext } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";

export const registerSavedTasks: (context: ExtensionContext, client: BaseLanguageClient) => void = () => undefined;
