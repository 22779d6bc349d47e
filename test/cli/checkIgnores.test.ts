import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { orchplan } from "../support/cli";
import { gitEnv, needingGit, repositoryWith } from "../support/git";
import { folderWith } from "../support/scratch";

const FAULTY = "Use $select:\n1. Write it\n- scope: a\n";
const faulty = (...paths) => Object.fromEntries(paths.map((path) => [path, FAULTY]));

function checkedIn({ path: cwd }, ...args) {
  const { stdout } = orchplan(["check", ...args, "--format=json"], { cwd, env: gitEnv });
  return [...new Set(JSON.parse(stdout).map(({ file }) => file.replaceAll("\\", "/")))].sort();
}

needingGit.describe("orchplan check of a repository", () => {
  it("skips what git ignores, and no more", () => {
    const kept = ["a.md", "tracked/old.md", "docs/sub/draft.md", "gen/keep.md", "x/top.md", "ü ber/ä.md"];
    const ignored = ["tracked/new.md", "docs/draft.md", "gen/b.md", "top.md", "mine/c.md", "d.local.md", "#e.md"];
    const repository = repositoryWith(faulty("tracked/old.md")).write({
      ...faulty(...kept, ...ignored, "Plans/tasks.md"),
      ".gitignore": "tracked/\ndraft.md\ngen/*\n!gen/keep.md\n/top.md\nplans/\n\\#e.md\n",
      "docs/sub/.gitignore": "!draft.md\n",
      ".git/info/exclude": "mine/\n",
    });
    repository.git("config", "core.excludesFile", join(folderWith({ ignore: "*.local.md\n" }), "ignore"));
    const byGit = repository
      .git("ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.md")
      .split("\0")
      .filter(Boolean);
    // Whether `plans/` matches `Plans` depends on the disk, and git knows.
    assert.deepEqual(byGit.filter((path) => path !== "Plans/tasks.md").sort(), kept.sort());
    assert.deepEqual(checkedIn(repository, "."), byGit.sort());
    assert.deepEqual(checkedIn(repository, "docs"), ["docs/sub/draft.md"]);
    assert.deepEqual(checkedIn(repository, "mine"), ["mine/c.md"]);
  });

  it("enters a submodule under its own rules", () => {
    const library = repositoryWith({ ...faulty("draft.md"), ".gitignore": "out/\n" });
    const repository = repositoryWith({ ".gitignore": "draft.md\n" });
    repository.git("-c", "protocol.file.allow=always", "submodule", "add", library.path, "library");
    repository.write(faulty("library/out/a.md"));
    assert.deepEqual(checkedIn(repository, "."), ["library/draft.md"]);
  });

  it("leaves a worktree inside it alone, even one that git does not ignore, unless it is named", () => {
    const repository = repositoryWith(faulty("tasks.md"));
    repository.git("worktree", "add", "--detach", "trees/a");
    assert.deepEqual(checkedIn(repository, "."), ["tasks.md"]);
    assert.deepEqual(checkedIn(repository, ".", "--fix"), []);
    assert.equal(readFileSync(join(repository.path, "trees/a/tasks.md"), "utf8"), FAULTY);
    assert.deepEqual(checkedIn(repository, "trees/a"), ["trees/a/tasks.md"]);
  });
});
