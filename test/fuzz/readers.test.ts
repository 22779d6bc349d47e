import assert from "node:assert/strict";
import { fuzz } from "./fuzzer";

describe("mutated task files", () => {
  it("never make the engine throw, hang or point outside the text", () => {
    const met = new Set([...fuzz({ seed: 1, runs: 2000 })].flatMap((outcome) => outcome.split(",")));
    const formats = ["list", "spec-kit", "kiro", "task-master", "beads", "slices"];
    assert.deepEqual(
      formats.filter((format) => !met.has(format)),
      [],
    );
  });
});
