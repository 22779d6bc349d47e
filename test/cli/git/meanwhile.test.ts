import assert from "node:assert/strict";
import { item, listOf, needingShell, shopWith, WORK } from "../../support/runs";

const asUser = (command) => `git -C "$ORCHPLAN_CHECKOUT" ${command}`;

needingShell.describe("a base that changes under a run", () => {
  for (const ending of ["true", "exit 1", "echo Outcome: blocked"])
    it(`is checked if an agent merges its own work and ends with "${ending}"`, () => {
      const shop = shopWith({ "tasks.md": listOf(item("a")) });
      const agent = `${WORK}; git add --all; git commit -qm Mine; ${asUser("merge -q orchplan/a")}; ${ending}`;
      const { status, stderr } = shop.run("run", "tasks.md", "--agent", agent, "--retries=0", "--check=test ! -d src");
      assert.match(stderr, /main has work that came unchecked, and now fails/);
      assert.equal(status, 1);
    });

  it("takes no task before the dependency that was reset away a moment ago", () => {
    const shop = shopWith({ "tasks.md": listOf(item("a"), item("b", "depends_on: [a]")) });
    const agent = `${WORK}; test $ORCHPLAN_TASK = a || ${asUser("reset -q --keep HEAD~1")}`;
    assert.equal(shop.run("run", "tasks.md", "--agent", agent).status, 0);
    assert.equal(shop.git("log", "--format=%s"), "b: Write b\na: Write a\nWork\n");
  });
});
