import assert from "node:assert/strict";
import { recently } from "../../../server/src/base/memo";

/** The texts for which the function had to be called. */
function computedFor(texts) {
  const computed = [];
  const kept = recently((text) => ({ calls: computed.push(text) }));
  texts.forEach((text) => kept(text));
  return computed;
}

describe("recently", () => {
  it("keeps every text of a plan of two megabytes", () => {
    const texts = Array.from({ length: 1000 }, (_, index) => String(index).padStart(2000, "."));
    assert.equal(computedFor([...texts, ...texts, ...texts]).length, texts.length);
  });

  it("drops the earlier versions of a line that is being typed, and nothing else", () => {
    assert.deepEqual(computedFor(["other", "ad", "abd", "other", "abd", "ad"]), ["other", "ad", "abd", "ad"]);
  });
});
