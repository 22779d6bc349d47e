import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { diagnosticsByFile } from "../../server/src/planner/output/diagnostics";
import { rules } from "../../server/src/planner/rules";
import { analysisOf } from "../support/engine";

const path = join(__dirname, "../../docs/diagnostics.md");

/** An example, whose fence may name its file and the project's other files, and the output under it. */
const EXAMPLE = /^(`{3,})(?:markdown|json)((?: \S+)*)\n([^]*?)^\1\n(?:\n```text\n[^]*?^```\n)?/m;

function withRealOutput(section) {
  return section.replace(EXAMPLE, (whole, fence, names, text) => {
    const [file = "tasks.md", ...files] = names.split(" ").filter(Boolean);
    const output = [...diagnosticsByFile(analysisOf(text, { path: file, files }), ({ path }) => path).values()]
      .flat()
      .map(({ line, column, severity, code, message }) => `${line}:${column} ${severity}[${code}]: ${message}\n`)
      .join("");
    return `${whole.slice(0, whole.indexOf(text) + text.length)}${fence}\n\n\`\`\`text\n${output}\`\`\`\n`;
  });
}

describe("docs/diagnostics.md", () => {
  const parts = () => readFileSync(path, "utf8").split(/^(?=## `)/m);
  if (process.env.UPDATE_DOCS) writeFileSync(path, parts().map(withRealOutput).join(""));
  const sections = new Map(
    parts()
      .slice(1)
      .map((section) => [/`(\w+)`/.exec(section)[1], section]),
  );

  it("has a section for every rule", () =>
    assert.deepEqual(
      rules.map(({ code }) => code).filter((code) => !sections.has(code)),
      [],
    ));

  for (const [code, section] of sections) {
    if (!EXAMPLE.test(section)) continue;
    it(`shows the real output for ${code} (UPDATE_DOCS=1 rewrites it)`, () => {
      assert.equal(section, withRealOutput(section));
      assert.ok(section.includes(`[${code}]: `));
    });
  }
});
