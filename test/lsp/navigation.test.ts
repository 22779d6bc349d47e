import assert from "node:assert/strict";
import { useEditor } from "./editor";

const plain = (text) => text.replace(/[«»]/g, "");
const expected = (text) => text.replace("‸", "");

describe("navigation", () => {
  const editor = useEditor();

  /** « and » mark the ranges that the feature must give. */
  async function check(feature, text, more) {
    const document = await editor.open(plain(text));
    const found = (await document.ask(feature, more)) ?? [];
    assert.equal(document.marking(found.map((each) => each.targetSelectionRange ?? each.range)), expected(text));
    return found;
  }

  for (const [name, text] of [
    ["an id", "Use $select:\n- id: «A»\n- B\n  - depends_on: [‸a]"],
    ["a default id", "Use $select:\n- «First»\n- B\n  - related_to: t-‸1"],
    ["a numeric alias", "Use $select:\n- id: «sl-02»\n- id: b\n  - depends_on: [#‸2]"],
    ["every holder of a duplicate", "Use $select:\n- id: «a»\n- id: «a»\n- B\n  - depends_on: ‸a"],
    ["nothing from an unknown id", "Use $select:\n- id: a\n  - depends_on: ‸zz"],
    ["nothing in another list", "Use $select:\n- id: a\n\nUse $select:\n- B\n  - depends_on: ‸a"],
  ])
    it(`goes to ${name}`, () => check("definition", text));

  it("finds references, with or without the declaration", async () => {
    const uses = "\n- B\n  - depends_on: [«1»]\n  - related_to: [«t-1», t-3]\n- C";
    await check("references", `Use $select:\n- «Fi‸rst»${uses}`, { context: { includeDeclaration: true } });
    await check("references", `Use $select:\n- Fi‸rst${uses}`, { context: { includeDeclaration: false } });
  });

  it("highlights an id as written once and read elsewhere, but never from a title", async () => {
    const found = await check("documentHighlight", "Use $select:\n- id: «a‸»\n- a\n  - depends_on: [«a»]");
    assert.deepEqual(
      found.map(({ kind }) => kind),
      [3, 2],
    );
    await check("documentHighlight", "Use $select:\n- Fi‸rst\n- B\n  - depends_on: 1");
  });
});
