// Builds dist/. With --types it also writes the library's declarations, which takes most of the time.
import { rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { bundles } from "./bundles.mjs";
import { writeExplanations } from "./explanations.mjs";
import { thirdPartyNotices } from "./notices.mjs";
import { installPackages, root } from "./project.mjs";

const { values: flags } = parseArgs({ options: { types: { type: "boolean" } } });
process.chdir(root);

// For `npm install --global GIT-URL`, npm builds in a temporary clone and would install a link to it, then delete it.
const { _PACOTE_NO_PREPARE_: inGitClone, npm_config_global: isGlobal, npm_config_install_links: copies } = process.env;
if (inGitClone && isGlobal === "true" && copies !== "true") {
  console.error("To install orchplan globally from git, add --install-links to the npm command.");
  process.exit(1);
}

// That kind of install, which pre-commit uses, also runs this before any package is there.
installPackages();
const { build } = await import("esbuild");

rmSync("dist", { recursive: true, force: true });
// esbuild has already printed what went wrong.
const results = await Promise.all(bundles.map((bundle) => build(bundle))).catch((error) => {
  if (error.errors) process.exit(1);
  throw error;
});
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices(results.map(({ metafile }) => metafile)));
writeExplanations("docs/diagnostics.md", "dist/diagnostics");

if (flags.types) {
  const { writeDeclarations } = await import("./declarations.mjs");
  writeDeclarations("server/src/index.ts", "dist/types");
}
