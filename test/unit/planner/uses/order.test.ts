import assert from "node:assert/strict";
import { analyze } from "../../../../server/src/planner/analysis";
import { advise } from "../../../../server/src/planner/insight/advice";
import { why } from "../../../../server/src/planner/insight/why";
import { filesInMemory } from "../../../../server/src/planner/project/projectFiles";
import { fixed, list, showWaves, task, underlined } from "../../../support/engine";

const FENCE = "```";
const section = (id, file, text) => `### Task ${id}: Part\n**Files:**\n- Create: \`${file}\`\n\n${text}\n\n`;
const code = (text) => `${FENCE}code\n${text}\n${FENCE}`;

/** `project` has the texts of the project's files. */
function analysed(text, project = {}, options = {}) {
  const files = { ...filesInMemory(Object.keys(project)), textOf: (path) => project[path] };
  return analyze(text, { path: "docs/plans/shop.md", files, ...options });
}

const tsconfig = (compilerOptions, more = {}) => JSON.stringify({ compilerOptions, ...more });
const goModule = { "api/go.mod": "module example.com/shop\n" };
const crate = { "Cargo.toml": '[package]\nversion = "1.0.0"\nname = "shop-core"\n' };

describe("order from code", () => {
  it("is not put in question by advice", () => {
    const adviceFor = (description) => {
      const route = task("route", "scope: src/route.ts", "depends_on: total", `description: ${description}`);
      return advise(analysed(list(task("total", "scope: src/total.ts"), route)).plans[0]).map(({ kind }) => kind);
    };
    assert.deepEqual(adviceFor("Show it."), ["dependency"]);
    assert.deepEqual(adviceFor('Start with `import { total } from "./total";`'), []);
  });

  /** What the first task writes, the second's file and code, and the project. */
  const sure = [
    ["src/cart/total.ts", "src/routes/pay.ts", 'import { total } from "../cart/total";'],
    ["src/total.ts", "src/pay.ts", "import {\n  total,\n} from './total.js';"],
    ["src/cart/index.tsx", "src/pay.ts", 'export * from "./cart";'],
    ["lib/total.js", "lib/pay.js", 'const total = require("./total");'],
    ["src/pay.module.css", "src/pay.tsx", 'import "./pay.module.css";'],
    ["src/cart.service.ts", "src/pay.ts", 'await import("./cart.service");'],
    [
      "web/src/total.ts",
      "web/app/pay.ts",
      'import t from "@/total";',
      { "web/tsconfig.json": `// ours\n${tsconfig({ paths: { "@/*": ["./src/*"] } })}` },
    ],
    ["src/total.ts", "src/a/pay.ts", 'import t from "total";', { "jsconfig.json": tsconfig({ baseUrl: "src" }) }],
    [
      "libs/cart/src/index.ts",
      "apps/web/pay.ts",
      'import t from "@shop/cart";',
      {
        "apps/web/tsconfig.json": tsconfig({}, { extends: "../../tsconfig.base" }),
        "tsconfig.base.json": tsconfig({ paths: { "@shop/*": ["other/*"], "@shop/cart": ["libs/cart/src/index.ts"] } }),
      },
    ],
    [
      "src/total.ts",
      "src/pay.ts",
      'import t from "~/total";',
      {
        "tsconfig.json": tsconfig({}, { references: [{ path: "./tsconfig.app.json" }], extends: "./tsconfig.json" }),
        "tsconfig.app.json": tsconfig({ paths: { "~/*": ["src/*"] } }),
      },
    ],
    ["shop/cart.py", "tests/test_cart.py", "from shop.cart import Cart"],
    ["src/shop/cart.py", "tests/test_cart.py", "from shop import (\n    tax,  # rates\n    cart,\n)"],
    ["shop/cart/__init__.py", "shop/pay.py", "import os, shop.cart as cart"],
    ["shop/cart.py", "shop/api/pay.py", "from ..cart import Cart"],
    ["shop/cart.py", "shop/pay.py", "from . import cart"],
    [
      "api/internal/cart/total.go",
      "api/cmd/main.go",
      'import (\n\t"fmt"\n\tc "example.com/shop/internal/cart"\n)',
      goModule,
    ],
    ["src/cart/total.rs", "src/pay.rs", "use crate::{tax, cart::{total::Total as T}};"],
    ["src/cart/mod.rs", "src/lib.rs", "pub mod cart;"],
    ["src/cart/total.rs", "src/cart/pay.rs", "use super::total::Total;"],
    ["src/cart.rs", "tests/pay.rs", "use shop_core::cart::Cart;", crate],
  ];
  /** The project's settings are yet to be written. */
  const likely = [
    ["src/lib/total.ts", "src/app/pay.ts", 'import t from "@/lib/total";'],
    ["src/cart/", "src/pay.ts", 'import t from "./cart/total";'],
    ["backend/shop/cart.py", "tests/test_cart.py", "from shop.cart import Cart"],
    ["internal/cart/total.go", "cmd/main.go", 'import "example.com/shop/internal/cart"'],
    ["crates/shop-core/src/cart.rs", "crates/cli/src/main.rs", "use shop_core::cart::Cart;"],
  ];
  const unrelated = [
    ["src/react.ts", "src/pay.ts", 'import React from "react";'],
    ["src/core.ts", "src/pay.ts", 'import x from "@angular/core";'],
    ["lib/total.ts", "src/pay.ts", 'import t from "./total";'],
    ["src/total.js", "src/pay.ts", 'import t from "./total";', { "src/total.ts": "" }],
    ["shop/logging.py", "shop/pay.py", "import logging", { "shop/__init__.py": "" }],
    ["api/http/server.go", "api/main.go", 'import "net/http"', goModule],
    ["api/cart/total_test.go", "api/main.go", 'import "example.com/shop/cart"', goModule],
    ["src/fmt.rs", "src/pay.rs", "use std::fmt;"],
    ["src/lib.rs", "src/pay.rs", "use super::*;"],
  ];
  for (const [cases, waves, severities] of [
    [sure, "1 | 2", ["warning"]],
    [likely, "1 | 2", []],
    [unrelated, "1 2", []],
  ])
    for (const [written, importer, text, project] of cases)
      it(`${importer} with ${JSON.stringify(text)} and ${written} run as ${waves}`, () => {
        const plan = (line) => section(1, written, line) + section(2, importer, `${line}\n\n${code(text)}`);
        assert.equal(showWaves(analysed(plan(""), project, { parallel: true }).plans[0].top), waves);
        const { findings } = analysed(plan("**Depends on:** none"), project);
        assert.deepEqual(
          findings.filter(({ code }) => code === "unordered_read").map(({ severity }) => severity),
          severities,
        );
      });

  const reasons = {
    'It imports "src/total.ts", which "1" writes.': ["src/pay.ts", code('import t from "./total";')],
    'Its text names "src/total.ts", which "1" writes.': ["src/pay.ts", "Take the type from `total.ts`."],
    'Both edit "src/total.ts".': ["src/total.ts", ""],
    'Its text names "1", or what that task produces.': ["src/pay.ts", "This builds on Task 1."],
    "It could touch any file, so the order of the file holds there.": ["**/*.ts", ""],
  };
  for (const [reason, [file, text]] of Object.entries(reasons))
    it(`gives the reason: ${reason}`, () => {
      const [plan] = analysed(section(1, "src/total.ts", "") + section(2, file, text), {}, { parallel: true }).plans;
      assert.equal(why(plan, plan.tasks[1]).sentence, `It comes after "1", which is in wave 1. ${reason}`);
    });

  it("waits for a script that it runs, and not for a file that it must leave alone", () => {
    const waves = (text) =>
      showWaves(
        analysed(section(1, "bin/seed.sh", "") + section(2, "a.ts", text), {}, { parallel: true }).plans[0].top,
      );
    assert.deepEqual(["Run `sh bin/seed.sh --all`.", "Do not touch `bin/seed.sh`."].map(waves), ["1 | 2", "1 2"]);
  });
});

describe("a list whose dependencies miss an import", () => {
  const pay = (...keys) =>
    `${task("pay", "scope: src/pay.ts", ...keys)}\n${code('import t from "./total";').replace(/^/gm, "  ")}`;
  const total = task("total", "scope: src/total.ts");
  const severities = (text, project, options) =>
    analysed(text, project, options).findings.flatMap(({ code, severity }) =>
      code === "unordered_read" ? severity : [],
    );

  it("underlines the import, and its fix adds the dependency", () => {
    assert.deepEqual(underlined(list(total, pay()), "unordered_read"), ["./total"]);
    assert.deepEqual(severities(fixed(list(total, pay()), "unordered_read")), []);
  });

  it("warns only if the file may be missing, and yields to the user's setting", () => {
    const edit = task("edit", "scope: src/total.ts", "depends_on: total");
    assert.deepEqual(
      [
        severities(list(total, pay())),
        severities(list(total, pay()), { "src/total.ts": "" }),
        severities(list(total, edit, pay("depends_on: total"))),
        severities(list(total, pay()), {}, { severities: { unordered_read: "hint" } }),
      ],
      [["warning"], ["info"], ["info"], ["hint"]],
    );
  });
});
