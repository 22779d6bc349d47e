import type { ExtensionContext } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";

export const registerHandoff: (context: ExtensionContext, client: BaseLanguageClient) => void = () => undefined;
