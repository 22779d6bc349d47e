import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import sarifSchema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import { orchplan } from "../support/cli";
import { folderWith } from "../support/scratch";
import { list, scoped, task } from "../support/engine";

// The schema has a pattern that is only valid outside a regular expression's Unicode mode.
const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
const validate = ajv.compile(sarifSchema);

describe("orchplan check --format sarif", () => {
  const name = "my plans/naïve #1 100%.md";
  const cwd = folderWith({
    [name]: list(scoped("a", 'depends_on: ["{0} [x](1)"]'), task("b"), scoped("c", "depends_on: a")),
    "clean.md": list(scoped("a")),
  });

  function runOf(path) {
    const log = JSON.parse(orchplan(["check", path, "--format=sarif"], { cwd }).stdout);
    const { runs } = log;
    assert.ok(validate(log), ajv.errorsText(validate.errors));
    return runs[0];
  }

  it("is valid SARIF 2.1.0 without findings", () => assert.deepEqual(runOf("clean.md").results, []));

  it("holds the findings of the JSON format, with placeholders and links escaped", () => {
    const diagnostics = JSON.parse(orchplan(["check", name, "--format=json"], { cwd }).stdout);
    const { results, tool } = runOf(name);
    assert.match(results.find(({ ruleId }) => ruleId === "unknown_deps").message.text, /\{\{0\}\} \\\[x\\\]\(1\)/);
    assert.deepEqual(
      results.map(({ ruleId, locations: [{ physicalLocation }] }) => [
        tool.driver.rules.find(({ id }) => id === ruleId).id,
        physicalLocation.region,
      ]),
      diagnostics.map(({ code, line, column, endLine, endColumn }) => [
        code,
        { startLine: line, startColumn: column, endLine, endColumn },
      ]),
    );
  });

  describe("fingerprints", () => {
    const fingerprintsOf = (text) =>
      JSON.parse(orchplan(["check", "-", "--format=sarif"], { input: text }).stdout).runs[0].results.map(
        ({ partialFingerprints }) => partialFingerprints["orchplanFinding/v1"],
      );
    const tasks = [scoped("a", "depends_on: gone"), scoped("b", "depends_on: gone"), scoped("c", "depends_on: lost")];

    it("differ, even for two findings on the same words", () =>
      assert.equal(new Set(fingerprintsOf(list(...tasks)).filter(Boolean)).size, 3));

    it("stay when lines shift", () =>
      assert.deepEqual(fingerprintsOf(`# Plan\n\n${list(scoped("new"), ...tasks)}`), fingerprintsOf(list(...tasks))));
  });

  it("gives URIs that lead back to the file", () => {
    for (const path of [name, join(cwd, name)]) {
      const { uri } = runOf(path).results[0].locations[0].physicalLocation.artifactLocation;
      assert.equal(fileURLToPath(new URL(uri, pathToFileURL(`${cwd}/`))), join(cwd, name));
    }
  });
});
