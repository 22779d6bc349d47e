// Builds and writes the .vsix beside package.json.
import { installPackages, node } from "./project.mjs";

installPackages();
node("scripts/build.mjs");
const { writeVsix } = await import("./vsix.mjs");
await writeVsix();
