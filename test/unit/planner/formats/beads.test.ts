import assert from "node:assert/strict";
import { readerOf } from "../../../support/formats";

const read = readerOf("beads");
/** `links` are "type target". */
const issue = (id, links = [], more = {}) => {
  const dependencies = links.map((link) => link.split(" ")).map(([type, depends_on_id]) => ({ type, depends_on_id }));
  return JSON.stringify({ id, title: `Add src/${id}.ts`, status: "open", issue_type: "task", dependencies, ...more });
};
const epic = (id, links = [], more = {}) => issue(id, links, { issue_type: "epic", ...more });
const closed = { status: "closed" };

describe("beads", () => {
  const cases = {
    "blocks gates": [[issue("a", ["blocks b"]), issue("b")], "b | a"],
    "a closed issue frees its dependants": [[issue("a", ["blocks b"]), issue("b", [], closed)], "a"],
    "parent-child does not gate": [[issue("a"), issue("b", ["parent-child a"])], "a b"],
    "an epic is not work": [[epic("e"), issue("a", ["parent-child e"])], "a"],
    "to wait for an epic is to wait for its work": [
      [issue("b", ["blocks e"]), epic("e"), issue("a", ["parent-child e"])],
      "a | b",
    ],
    "what blocks an epic blocks its work": [
      [epic("e", ["blocks b"]), issue("a", ["parent-child e"]), issue("b")],
      "b | a",
    ],
    "an empty epic passes on what blocks it": [
      [issue("a", ["blocks e"]), epic("e", ["blocks b"]), issue("b")],
      "b | a",
    ],
    "a closed epic blocks nothing": [
      [issue("b", ["blocks e"]), epic("e", [], closed), issue("a", ["parent-child e"])],
      "b a",
    ],
    "an epic and its children make no cycle": [
      [epic("e", ["blocks a", "blocks b"]), issue("a", ["parent-child e", "blocks e"]), issue("b", ["parent-child e"])],
      "a b",
    ],
    "parents in a circle count as none": [[issue("a", ["parent-child b"]), issue("b", ["parent-child a"])], "a b"],
    "a deleted issue is skipped, and so are links to it": [
      [issue("a", ["blocks b"]), issue("b", [], { status: "tombstone" })],
      "a",
    ],
    "the lower priority goes first": [
      [issue("a", [], { title: "A", priority: 2 }), issue("b", [], { title: "B", priority: 0 })],
      "b | a",
    ],
    "blank lines and other records mean nothing": [[issue("a"), "", '{"_type":"memory","key":"k"}'], "a"],
  };
  for (const [name, [lines, expected]] of Object.entries(cases))
    it(name, () => {
      const { waves, findings } = read(lines.join("\n"));
      assert.deepEqual([waves, findings], [expected, []]);
    });

  it("turns related and discovered-from into related_to", () => {
    const { orchPlan, waves } = read(
      [issue("a", ["related b", "discovered-from c"]), issue("b"), issue("c")].join("\n"),
    );
    assert.deepEqual([orchPlan.tasks[0].related_to, waves], [["b", "c"], "a b c"]);
  });

  it("underlines an unknown blocker on its own line", () =>
    assert.deepEqual(read([issue("a"), issue("b", ["blocks zz"])].join("\r\n")).findings, ["unknown_deps: zz"]));
});
