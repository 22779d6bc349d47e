import assert from "node:assert/strict";
import { formats } from "../../server/src/planner";
import { fuzz } from "./fuzzer";

describe("mutated task files", () => {
  it("never make the engine throw, hang or point outside the text", () => {
    const met = new Set([...fuzz({ seed: 1, runs: 2000 })].flatMap((outcome) => outcome.split(",")));
    const kinds = formats.filter(({ traits }) => !traits.isContext).map(({ kind }) => kind);
    assert.deepEqual(
      kinds.filter((kind) => !met.has(kind)),
      [],
      "every format needs a file in examples/",
    );
  });
});
