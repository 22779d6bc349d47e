// Builds and writes the .vsix beside package.json.
import { node } from "./project.mjs";

node("scripts/build.mjs");
const { writeVsix } = await import("./archives.mjs");
await writeVsix();
