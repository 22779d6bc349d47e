// The .vsix and the npm package.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { npmCommand, root } from "./project.mjs";

/** Packages what is in dist/ now. */
export async function writeVsix(packagePath) {
  const { createVSIX } = await import("@vscode/vsce");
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

/** Returns the file in `folder`. vsce lists every file that it packs, and has no quiet mode. */
export async function writeVsixQuietly(folder) {
  const packagePath = join(folder, "orchplan.vsix");
  const { log } = console;
  console.log = () => undefined;
  try {
    await writeVsix(packagePath);
    return packagePath;
  } finally {
    console.log = log;
  }
}

/** Returns the file in `folder`. npm first builds dist/ anew, with the declarations. */
export function writeTarball(folder) {
  const pack = npmCommand("pack", "--silent", "--pack-destination", folder);
  const output = execFileSync(...pack, { cwd: root, encoding: "utf8", stdio: "pipe" });
  return join(folder, output.trim().split("\n").at(-1));
}
