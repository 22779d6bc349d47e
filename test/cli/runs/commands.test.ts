import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { worktreeAt } from "../../../server/src/hosts/git/repository";
import { removeUntrackedLinks } from "../../../server/src/hosts/git/junctions";
import { endProcessTree, identityOf, isAlive, thisProcess } from "../../../server/src/hosts/node/processes";
import { startCommand } from "../../../server/src/hosts/process/startCommand";
import { eventually } from "../../support/eventually";
import { needing } from "../../support/requirements";
import { needingShell, shopWith } from "../../support/runs";
import { folderWith, writeFiles } from "../../support/scratch";

const WAITS = `console.log("pid " + process.pid + ".");
setInterval(() => require("fs").existsSync("go") && process.exit(), 50);`;

function start(script, words = "") {
  const cwd = folderWith({ "an agent.cjs": script, "brief.md": "Write 日本語.", log: "Earlier.\n" });
  const place = { cwd, env: process.env, inputFile: join(cwd, "brief.md"), log: join(cwd, "log") };
  const command = startCommand(`"${process.execPath}" "an agent.cjs" ${words}`, place);
  command.begin(true);
  const log = () => readFileSync(place.log, "utf8");
  const agent = () => eventually(() => identityOf(Number(/pid (\d+)\./.exec(log())[1])));
  return { ...command, failure: command.exit.then(({ failure }) => failure), cwd, log, agent };
}

describe("a command of a run", () => {
  it("gets its quoted words and its input, and adds to the log", async () => {
    const script = 'console.log(process.argv[2], require("fs").readFileSync(0, "utf8")); process.exitCode = 3;';
    const { failure, log, identity } = start(script, '"a & b"');
    assert.deepEqual([await failure, log()], ["ended with status 3", "Earlier.\na & b Write 日本語.\n"]);
    await eventually(() => assert.equal(isAlive(identity), false));
  });

  needing({ "a taskkill with /t, which Wine lacks": !process.env.WINEPREFIX }).it(
    "is ended with its children",
    async () => {
      const { identity, failure, agent } = start(WAITS, "&& echo Never.");
      const child = await agent();
      assert.deepEqual([identity, child, thisProcess()].map(isAlive), [true, true, true]);
      await endProcessTree(identity.pid);
      assert.match(await failure, /^ended with/);
      await eventually(() => assert.deepEqual([identity, child].map(isAlive), [false, false]));
    },
  );

  it("is not mistaken for a later process with the same id", () => {
    assert.equal(isAlive({ ...thisProcess(), started: "1" }), false);
  });

  needing({ Windows: process.platform === "win32" }).it("lives while its agent outlives cmd.exe", async () => {
    const { identity, failure, agent, cwd } = start(WAITS);
    await agent();
    process.kill(identity.pid);
    await failure;
    assert.equal(isAlive(identity), true);
    writeFiles(cwd, { go: "" });
    await eventually(() => assert.equal(isAlive(identity), false));
  });
});

needingShell.describe("the links in a worktree that is to be removed", () => {
  it("go without their targets, unless git tracks them or the worktree has changes", async () => {
    const [shop, target] = [shopWith({ ".gitignore": "deps\n" }), folderWith({ "kept.txt": "" })];
    symlinkSync(target, join(shop.path, "tracked"));
    symlinkSync(target, join(target, "inner"));
    shop.commit().write({ "deps/own.txt": "", "notes.txt": "Changed." });
    symlinkSync(target, join(shop.path, "deps/link"));
    const left = async () => {
      await removeUntrackedLinks(worktreeAt(shop.path));
      return ["deps/link", "tracked", "tracked/inner/kept.txt"].map((path) => existsSync(join(shop.path, path)));
    };
    assert.deepEqual(await left(), [true, true, true]);
    shop.commit();
    assert.deepEqual(await left(), [false, true, true]);
  });
});
