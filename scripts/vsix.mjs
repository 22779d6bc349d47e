import { createVSIX } from "@vscode/vsce";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./project.mjs";

/** Packages what is in dist/ now. */
export function writeVsix(packagePath) {
  const { repository } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  return createVSIX({
    cwd: root,
    packagePath,
    dependencies: false,
    allowMissingRepository: true,
    // The README's links can be made absolute only against a public address.
    rewriteRelativeLinks: repository !== undefined,
  });
}

/** vsce lists every file that it packs, and has no quiet mode. */
export async function writeVsixQuietly(packagePath) {
  const { log } = console;
  console.log = () => undefined;
  try {
    await writeVsix(packagePath);
  } finally {
    console.log = log;
  }
}
