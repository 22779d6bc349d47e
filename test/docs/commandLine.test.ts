import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { limits } from "../../server/src/planner/limits";
import { orchplan } from "../support/cli";

const root = join(__dirname, "../..");
const page = (path) => readFileSync(join(root, path), "utf8");

describe("the manual", () => {
  for (const path of ["README.md", "docs/command-line.md"]) {
    it(`shows real output in ${path}`, () => {
      const [, command, output] = /^```console\n\$ orchplan (.*)\n([^]*?)```/m.exec(page(path));
      assert.equal(orchplan(command.split(" "), { cwd: root }).stdout, output);
    });
  }

  it("states the limits that the engine has", () => {
    const stated = page("docs/lists.md")
      .split("## Limits")[1]
      .match(/(?<=\| )[\d,]+(?= \|)/g);
    assert.deepEqual(
      stated,
      Object.values(limits).map((limit) => limit.toLocaleString("en-US")),
    );
  });
});
