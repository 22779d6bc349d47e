import assert from "node:assert/strict";
import { readJson, spanAt, valueOfNode } from "../../../server/src/base/json";

describe("the JSON reader", () => {
  it("passes a byte order mark, comments and trailing commas, and keeps the offsets", () => {
    const text = '\uFEFF// Ours\n{"a": [1,],}';
    const { root } = readJson(text);
    assert.deepEqual([...valueOfNode(root).a], [1]);
    assert.equal(spanAt(root, ["a"], "key").start, text.indexOf('"a"'));
    assert.ok(readJson(text, { strict: true }).error);
  });

  for (const [text, cause] of [
    ['{"a": 1 "b": 2}', "comma expected"],
    ["{'a': 1}", "text needs straight double quotes"],
    ["{a: 1}", "a key needs double quotes"],
    ['{"a": [1', "it ends before its last bracket closes"],
    ["# Ours\n{}", "a comment cannot start with #"],
    ["```json\n{}\n```", "it is wrapped in a code fence"],
    ['{\r\n<<<<<<< HEAD\r\n"a": 1\r\n}', "it holds the markers of a merge conflict"],
    ["[".repeat(600) + "]".repeat(600), "it is nested too deeply"],
    ["[".repeat(50_000), "it is nested too deeply"],
  ])
    it(`says: ${cause}`, () => assert.equal(readJson(text).error.cause, cause));
});
