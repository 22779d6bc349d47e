import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, linkSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fixOnDisk } from "../../server/src/hosts/cli/fix";
import { replaceTextFile, writeWholeFile } from "../../server/src/hosts/node/fileWriter";
import { openDocument } from "../../server/src/hosts/node/loader";
import { orchplan } from "../support/cli";
import { needing } from "../support/requirements";
import { folderWith } from "../support/scratch";

const FAULTY = "Use $select:\n1. Write it\n- scope: a\n";

describe("writing a person's file", () => {
  let folder, path;
  beforeEach(() => (path = join((folder = folderWith({ "tasks.md": FAULTY })), "tasks.md")));
  const assertHoldsOnly = (text) =>
    assert.deepEqual([readdirSync(folder), readFileSync(path, "utf8")], [["tasks.md"], text]);

  it("keeps a save that was made while the fixes were worked out", async () => {
    const opened = openDocument({ path });
    writeFileSync(path, "Saved meanwhile");
    await assert.rejects(fixOnDisk(opened), /changed since it was read, so nothing was written/);
    assertHoldsOnly("Saved meanwhile");
  });

  it("lets one of two writers of the same text win, and refuses the other", async () => {
    const texts = ["one", "two"];
    const results = await Promise.allSettled(texts.map((text) => replaceTextFile(path, FAULTY, text)));
    const winners = texts.filter((_, index) => results[index].status === "fulfilled");
    assert.equal(winners.length, 1);
    assertHoldsOnly(winners[0]);
  });

  it("refuses a read-only file, and one with hard links", async () => {
    chmodSync(path, 0o444);
    await assert.rejects(replaceTextFile(path, FAULTY, ""), /it is read-only/);
    chmodSync(path, 0o644);
    linkSync(path, join(folderWith(), "twin.md"));
    await assert.rejects(replaceTextFile(path, FAULTY, ""), /it has hard links/);
    assertHoldsOnly(FAULTY);
  });

  it("creates a file that is not there", async () => {
    await writeWholeFile(join(folder, "new.json"), "{}");
    assert.equal(readFileSync(join(folder, "new.json"), "utf8"), "{}");
  });

  needing({ "the TypeScript sources": __filename.endsWith(".ts") }).it(
    "leaves the old text after a kill, and the next --fix clears up even if it has nothing to write",
    () => {
      const writer = JSON.stringify(require.resolve("../../server/src/hosts/node/fileWriter"));
      const script = `require(${writer}).writeWholeFile(process.argv[1], "new", () => process.kill(process.pid, "SIGKILL"))`;
      spawnSync(process.execPath, ["--require", "tsx/cjs", "--eval", script, path]);
      assert.deepEqual([readdirSync(folder).length, readFileSync(path, "utf8")], [2, FAULTY]);

      const mended = FAULTY.replace("- scope", "   - scope");
      writeFileSync(path, mended);
      assert.equal(orchplan(["check", ".", "--fix"], { cwd: folder }).status, 0);
      assertHoldsOnly(mended);
    },
  );
});
