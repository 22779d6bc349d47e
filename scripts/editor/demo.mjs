import { join } from "node:path";
import { root } from "../project.mjs";

/** The address at which `server` shows `folder` with the extension loaded, and at first the folder's tasks.md. */
export const demoAddress = (server, folder) =>
  server.address(folder, { extensionDevelopmentPath: [root, join(root, "scripts/editor/greeter")] });
