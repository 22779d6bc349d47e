import type { ExtensionContext } from "vscode";

export const registerMcpServer: (context: ExtensionContext) => void = () => undefined;
