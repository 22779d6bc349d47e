import assert from "node:assert/strict";
import { exportPlan } from "../../server/src/drawing/export";
import { FIFTEEN } from "../browser/preview/samples";
import { orchplan } from "../support/cli";
import { folderWith } from "../support/scratch";
import { viewOf } from "../support/preview";

describe("orchplan plan", () => {
  for (const format of ["mermaid", "svg", "html"] as const) {
    it(`writes the same ${format} as the preview`, () => {
      const cwd = folderWith({ "tasks.md": FIFTEEN });
      const { status, stdout } = orchplan(["plan", "tasks.md", "--format", format, "--cap", "2"], { cwd });
      assert.equal(status, 0);
      assert.equal(stdout, exportPlan(format, viewOf(FIFTEEN, { cap: 2 })));
    });
  }
});
