import assert from "node:assert/strict";
import { format } from "prettier";
import { fixAll } from "../../../../../server/src/planner/editing/fixAll";
import { analysisOf, md, orchPlanOf, warningsOf } from "../../../../support/engine";

const meaning = (text) => ({ ...orchPlanOf(text), warnings: undefined });

const typed = md`
  Use $select:
  1. [x] Split the meshes.
    - id: mesh_split
    - scope: ["mesh-*", "lib/*.ts"]
  2. Tidy the package.
    - id: tidy
    - scope: pkg/__init__.py
    - depends_on: [mesh_split]
  3. Write the guide.
    - scope: ["docs/**", "site/**"]
    - validation: [make docs, make site]
`;

describe("a list that the real Prettier has rewritten", () => {
  it("gives the same plan, and says what was damaged", async () => {
    const formatted = await format(typed, { parser: "markdown" });
    assert.deepEqual(meaning(formatted), meaning(typed));
    assert.deepEqual([...new Set(warningsOf(formatted))].sort(), ["mangled_glob", "misplaced_metadata"]);
  });

  it("is safe from it after fix-all", async () => {
    const mended = fixAll(analysisOf(await format(typed, { parser: "markdown" }))).analysis.text;
    for (const proseWrap of ["preserve", "always"]) {
      const formatted = await format(mended, { parser: "markdown", proseWrap, printWidth: 30 });
      assert.deepEqual([meaning(formatted), warningsOf(formatted)], [meaning(typed), []]);
    }
  });
});
