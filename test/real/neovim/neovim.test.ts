import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { program } from "../../../scripts/programs.mjs";
import { root } from "../../../scripts/project.mjs";
import { folderWith } from "../../support/scratch";

// The emoji is one column in no encoding, so a range that is counted wrongly breaks the fix.
const LIST = `Use $select:
1. Review
   - id: review
   - scope: [a.ts]
2. Rocket
   - id: 🚀
   - scope: [b.ts]
3. Docs
   - depends_on: [🚀, reviw]
   - scope: [c.ts]
`;

/** The set-up that the manual gives for this version of Neovim. */
function documentedSetUp(nvim) {
  const manual = readFileSync(join(root, "docs/editors.md"), "utf8");
  const [current, older] = [...manual.matchAll(/```lua\n(.*?)```/gs)].map(([, lua]) => lua);
  const version = execFileSync(nvim, ["--version"], { encoding: "utf8" });
  return /^NVIM v0\.([7-9]|10)\./.test(version) ? older : current;
}

describe("Neovim", function () {
  this.timeout(600_000);

  it("receives a diagnostic and applies its fix", () => {
    const nvim = program("nvim");
    const cli = `"${process.execPath}" "${join(root, "dist/orchplan.cjs")}"`;
    const [shim, script] =
      process.platform === "win32" ? ["orchplan.cmd", `@${cli} %*`] : ["orchplan", `#!/bin/sh\nexec ${cli} "$@"`];
    const folder = folderWith({
      [shim]: script,
      "init.lua": documentedSetUp(nvim),
      "fix.lua": readFileSync(join(__dirname, "fix.lua"), "utf8"),
      "tasks.md": LIST,
    });
    chmodSync(join(folder, shim), 0o755);

    const args = ["--headless", "-n", "-i", "NONE", "-u", "init.lua", "tasks.md", "-c", "luafile fix.lua"];
    const env = {
      ...process.env,
      PATH: folder + delimiter + process.env.PATH,
      XDG_CACHE_HOME: folder,
      XDG_STATE_HOME: folder,
    };
    const codes = execFileSync(nvim, args, { cwd: folder, env, encoding: "utf8", stdio: "pipe" });

    assert.equal(codes, "unknown_deps");
    assert.equal(readFileSync(join(folder, "tasks.md"), "utf8"), LIST.replace("reviw", "review"));
  });
});
