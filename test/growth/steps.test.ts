import { assertLinear, superlinearParts } from "../support/steps";
import assert from "node:assert/strict";

const numbers = (size) => Array.from({ length: size }, (_, index) => index);

const QUADRATIC = {
  "a loop in a loop": (items) => {
    let pairs = 0;
    for (let left = 0; left < items.length; left++) for (let right = 0; right < left; right++) pairs++;
    return pairs;
  },
  "a search for each item": (items) => items.map((item) => items.find((other) => other === item)),
  "a built-in search for each item": (items) => items.filter((item) => items.includes(item)),
  "a copy for each item": (items) => items.reduce((all, item) => [...all, item], []),
  "a count of the lines before each": (items, text) => items.map((item) => text.slice(0, 2 * item).split("\n").length),
  "an expression that reads to the end from each line": (items, text) =>
    items.map((item) => /y/.test(text.slice(item))),
};

describe("the count of steps", () => {
  for (const [name, work] of Object.entries(QUADRATIC))
    it(`sees ${name}`, async () => {
      const parts = await superlinearParts(400, (size) => () => work(numbers(size), "x\n".repeat(size)));
      assert.notDeepEqual(parts, []);
    });

  it("lets sorting pass", () =>
    assertLinear(400, (size) => () => numbers(size).sort((a, b) => ((a * 7919) % 401) - ((b * 7919) % 401))));
});
