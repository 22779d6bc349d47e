import { type ExtensionContext, Uri } from "vscode";
import type { StaticFeature } from "vscode-languageclient";
import {
  CONTINUE_AT_COMMAND,
  type OrchPlanCapabilities,
  PREVIEW_COMMAND,
  SUGGEST_COMMAND,
} from "../../server/src/protocol/lists";

/** Tells the server what this client can do beyond the protocol. */
export function ourCapabilities({ extensionUri }: ExtensionContext): StaticFeature {
  const orchplan: OrchPlanCapabilities = {
    commands: [PREVIEW_COMMAND, CONTINUE_AT_COMMAND, SUGGEST_COMMAND],
    lists: true,
    files: true,
    explanations: Uri.joinPath(extensionUri, "dist/diagnostics").toString(),
  };
  return {
    fillClientCapabilities(capabilities) {
      capabilities.experimental = { orchplan };
    },
    initialize: () => undefined,
    getState: () => ({ kind: "static" }),
    clear: () => undefined,
  };
}
