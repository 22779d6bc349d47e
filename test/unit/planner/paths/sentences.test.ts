import assert from "node:assert/strict";
import { readFileList } from "../../../../server/src/planner/paths/fileList";
import { planOfFiles } from "../../../support/randomPlans";

/** A sentence, and what it locks. */
const corpus = {
  "Add `src/mail.py`, as in `src/sms.py`": "src/mail.py",
  "Add the total to src/cart.ts.": "src/cart.ts",
  "Fix **src/cart.ts** and _src/tax.ts_": "src/cart.ts src/tax.ts",
  "**Update src/cart.ts and src/tax.ts**": "src/cart.ts src/tax.ts",
  "Edit src/cart.ts:10-30, src/tax.ts#L4 and `src/fee.ts::round`": "src/cart.ts src/tax.ts src/fee.ts",
  "Edit src/cart.ts+src/tax.ts": "src/cart.ts src/tax.ts",
  "Rename `src/old.ts -> src/new.ts`": "src/old.ts src/new.ts",
  'Edit "src/cart.ts" (and `src/tax.ts`)': "src/cart.ts src/tax.ts",
  "Fix src/cart.ts's rounding": "src/cart.ts",
  "Edit [the cart](../../src/cart.ts)": "src/cart.ts",
  "Edit @src/cart.ts, not the package @acme/ui": "src/cart.ts",
  "Edit src\\shop\\cart.ts": "src/shop/cart.ts",
  "Edit lib/order\\_line.py": "lib/order_line.py",
  "Edit `lib\\_util.py`": "lib/_util.py",
  "Create app/(shop)/[id]/page.tsx": "app/(shop)/[id]/page.tsx",
  "Edit `docs/My Notes/a b.md`": "docs/My Notes/a b.md",
  "Edit both of {cart.py, tax.py}": "cart.py tax.py",
  "Create cart.ts in src/shop/": "src/shop/cart.ts",
  "Edit src/cart.ts and $ROOT/src/tax.ts": "src/cart.ts src/tax.ts",
  "Add a target to the Makefile": "Makefile",
  "修改src/cart.ts和docs/设计.md文件": "src/cart.ts docs/设计.md",
  "`src/cart.ts`에 읽기/쓰기/삭제 추가": "src/cart.ts",
  "Edit src/cart.ts, then run `pytest tests/cart.py`": "src/cart.ts",
  "Edit src/cart.ts; see https://example.com/docs/cart.html": "src/cart.ts",
  "Edit src/cart.ts using src/money.ts": "src/cart.ts",
  "Add read/write access with Node.js, and call res.json() at /api/cart": "",
  "Run scripts/check.sh": "",
};

const scopeIn = (files, project) =>
  planOfFiles(files, { files: project })
    .tasks[0].scope.entries.map(({ path }) => path)
    .join(" ");

describe("one sentence locks the same in every format", () => {
  const project = [
    ...Object.values(corpus).flatMap((paths) => paths.split(/(?<=\.\w+) /)),
    "src/sms.py",
    "src/money.ts",
  ];
  for (const [sentence, paths] of Object.entries(corpus))
    it(sentence, () => {
      const plans = [
        { "tasks.md": `Use $select:\n- ${sentence}` },
        { "specs/1/tasks.md": `- [ ] T001 ${sentence}` },
        { ".kiro/specs/shop/tasks.md": `- [ ] 1. ${sentence}` },
        { "openspec/changes/shop/tasks.md": `- [ ] 1.1 ${sentence}` },
        { ".beads/issues.jsonl": JSON.stringify({ id: "s-1", title: sentence, status: "open" }) },
      ];
      assert.deepEqual(
        plans.map((files) => scopeIn(files, project.filter(Boolean))),
        plans.map(() => paths),
      );
    });
});

describe("a row of a list of files", () => {
  const rows = {
    "| `src/types.ts` | `Recording`, `Action` interfaces |": "src/types.ts",
    "| Modify | src/cart.ts | calls `total`; add a test |": "src/cart.ts",
    "| `src/old.ts` | becomes `src/new.ts` |": "src/old.ts src/new.ts",
    "| Read | `src/cart.ts` |": "",
    "`src/types.ts`: `Recording`, `Action`": "src/types.ts",
    "Modify: `src/cart.ts`, `Makefile` — the `total` target": "src/cart.ts Makefile",
    "Create: [cart](../../src/cart.ts)": "src/cart.ts",
  };
  for (const [value, paths] of Object.entries(rows))
    it(value, () => {
      const { written } = readFileList([{ text: { value, start: 0, end: value.length }, indent: 0 }]);
      assert.equal(written.map((token) => token.value).join(" "), paths);
    });
});
