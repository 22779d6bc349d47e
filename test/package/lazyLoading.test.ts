import { build } from "esbuild";
import assert from "node:assert/strict";
import { bundles } from "../../scripts/bundles.mjs";

const ON_DEMAND = {
  "the audit": /^server\/src\/(audit|hosts\/node\/audit)\/|^node_modules\/(sql\.js|croner|rrule-temporal)\//,
  runs: /^server\/src\/(runner\/|hosts\/runs\/(?!amounts\.ts)|hosts\/git\/(queue|worktrees)\/)|^node_modules\/proper-lockfile\//,
  "driving an agent": /^server\/src\/hosts\/(agents|drafting)\/|^node_modules\/@agentclientprotocol\//,
  MCP: /^server\/src\/hosts\/mcp\/|^node_modules\/(@modelcontextprotocol|zod)\//,
  exports: /^server\/src\/drawing\/export\/|^node_modules\/d3-dag\//,
};

describe("the bundles for Node", () => {
  let outputs;
  before(async () => ({ outputs } = (await build({ ...bundles[0], write: false })).metafile));

  /** The source files that have code in what Node reads before `entry` runs. */
  function sourcesLoadedBy(entry) {
    const files = new Set([entry]);
    for (const file of files)
      for (const { path, kind, external } of outputs[file].imports)
        if (kind === "import-statement" && !external) files.add(path);
    return [...files].flatMap(sourcesIn);
  }

  const sourcesIn = (file) =>
    Object.keys(outputs[file].inputs)
      .filter((source) => outputs[file].inputs[source].bytesInOutput > 0)
      .map((source) => source.replace(/^.*?(?=node_modules\/)/, ""));

  for (const [part, pattern] of Object.entries(ON_DEMAND)) {
    it(`leave ${part} unread until it is used`, () => {
      assert.ok(
        Object.keys(outputs).some((file) => sourcesIn(file).some((source) => pattern.test(source))),
        "no bundle has this part, so the pattern is out of date",
      );
      for (const entry of ["dist/server.mjs", "dist/cli.mjs", "dist/index.mjs"])
        assert.deepEqual({ [entry]: sourcesLoadedBy(entry).filter((source) => pattern.test(source)) }, { [entry]: [] });
    });
  }

  it("hold one copy of the engine", () => {
    const holders = Object.keys(outputs).filter((file) => sourcesIn(file).includes("server/src/planner/analysis.ts"));
    assert.equal(holders.length, 1);
  });

  it("let the executable choose its job before it loads the engine", () => {
    assert.deepEqual(
      sourcesLoadedBy("dist/orchplan.mjs").filter((source) => source !== "server/src/bin.ts"),
      [],
    );
  });
});
