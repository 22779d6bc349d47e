// Writes the manifest's activation events for the formats in the registry: npx tsx scripts/activation.ts
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PLAN_GLOBS } from "../server/src/planner";
import { CONFIG_FILE } from "../server/src/protocol/projectFile";
import { root } from "./project.mjs";

const BY_FILE = "workspaceContains:";

/** `events`, with one for each place in which a tool keeps its plans. */
export const withPlanPlaces = (events: string[]) => [
  ...events.filter((event) => !event.startsWith(BY_FILE)),
  ...[CONFIG_FILE, ...PLAN_GLOBS].map((glob) => BY_FILE + glob),
];

if (require.main === module) {
  const file = join(root, "package.json");
  const manifest = JSON.parse(readFileSync(file, "utf8"));
  manifest.activationEvents = withPlanPlaces(manifest.activationEvents);
  writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`);
}
