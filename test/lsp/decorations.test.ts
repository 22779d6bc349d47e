import assert from "node:assert/strict";
import { list, md, scoped, task } from "../support/engine";
import { emptyFiles, uriOf, useEditor } from "./editor";

describe("decorations", () => {
  const editor = useEditor({ files: emptyFiles("src/a b.ts", "src/c.ts") });

  it("link the paths that name a file", async () => {
    const document = await editor.open(
      list(task("a", 'scope: ["./src/a b.ts", src, src/new.ts, [src/c.ts](c.ts)]', "location: src/c.ts:12")),
    );
    assert.deepEqual(
      (await document.ask("documentLink")).map(({ range, target }) => [document.textOf(range), target]),
      [
        ["./src/a b.ts", uriOf(editor.root, "src/a b.ts")],
        ["src/c.ts:12", `${uriOf(editor.root, "src/c.ts")}#L12`],
      ],
    );
  });

  it("colour what the reader understood", async () => {
    const document = await editor.open(
      `Use $select cap: 2\n${task("a", "role: contract", "Note: id: x")}\n${task("b", "role: boss", "scope: `x/**`", "depends_on: [a, zz]")}\n\nid: no`,
    );
    const { data } = await document.ask("semanticTokens/full");
    const { tokenTypes } = editor.server.initialized.capabilities.semanticTokensProvider.legend;
    const tokens = [];
    for (let index = 0, line = 0, character = 0; index < data.length; index += 5) {
      const [down, right, length, type, modifiers] = data.slice(index, index + 5);
      [line, character] = [line + down, (down ? 0 : character) + right];
      const text = document.textOf({ start: { line, character }, end: { line, character: character + length } });
      tokens.push(`${text}=${tokenTypes[type]}${modifiers ? "!" : ""}`);
    }
    assert.equal(
      tokens.join(" "),
      "$select=keyword cap=property 2=number id=property a=function! role=property contract=enumMember " +
        "id=property b=function! role=property scope=property x/**=string depends_on=property a=function",
    );
  });

  it("hint at each wave and default id in the range", async () => {
    const source = (one, two, three) => md`
      Use $select:
      - One${one}
      - Two, which
        wraps${two}
        - id: two
      - Three${three}
        - depends_on: nobody
      - Four
    `;
    const document = await editor.open(source("‸", "", "‸"));
    const hints = await document.ask("inlayHint");
    assert.equal(
      document.edited(
        hints.map(({ position, label }) => ({ range: { start: position, end: position }, newText: ` «${label}»` })),
      ),
      source(" «id: t-1 · wave 1»", " «wave 2»", " «id: t-3 · not scheduled»"),
    );
  });

  it("put a lens on each list that opens its preview", async () => {
    const document = await editor.open(`${list(scoped("a"), scoped("b"))}\n${list(task("a"), task("b"))}`);
    assert.deepEqual(
      (await document.ask("codeLens")).map(({ range, command }) => [range.start.line, command]),
      [
        [0, { title: "2 tasks · 1 wave · Preview", command: "orchplan.preview", arguments: [document.uri, 0] }],
        [8, { title: "2 tasks · 2 waves · Preview", command: "orchplan.preview", arguments: [document.uri, 1] }],
      ],
    );
  });

  it("say in the lens how many tasks are left out", async () => {
    const document = await editor.open(list(scoped("a"), scoped("b"), scoped("c"), scoped("d", "depends_on: gone")));
    const [{ command }] = await document.ask("codeLens");
    assert.equal(command.title, "3 of 4 tasks · 1 wave · Preview");
  });
});
