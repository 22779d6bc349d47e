import type { StaticFeature } from "vscode-languageclient";
import { SAVE_FILES_COMMAND } from "../../server/src/protocol/editorRuns";
import {
  CONTINUE_AT_COMMAND,
  EXPLAIN_CODE_COMMAND,
  type OrchPlanCapabilities,
  PREVIEW_COMMAND,
  SUGGEST_COMMAND,
} from "../../server/src/protocol/lists";

const orchplan: OrchPlanCapabilities = {
  commands: [PREVIEW_COMMAND, CONTINUE_AT_COMMAND, EXPLAIN_CODE_COMMAND, SUGGEST_COMMAND, SAVE_FILES_COMMAND],
  lists: true,
  plans: true,
  files: true,
};

/** Tells the server what this client can do beyond the protocol. */
export const ourCapabilities: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { orchplan };
  },
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};
