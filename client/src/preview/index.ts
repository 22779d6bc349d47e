import type { ExtensionContext } from "vscode";
import type { BaseLanguageClient } from "vscode-languageclient";

export const registerPreview: (context: ExtensionContext, client: BaseLanguageClient) => void = () => undefined;
