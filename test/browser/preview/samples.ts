export const THREE = `Use $select to plan:
1. Define the export format.
   - id: format
   - role: contract
   - scope: ["docs/export.md"]
2. Write the CSV exporter.
   - id: csv
   - depends_on: [format]
   - scope: ["src/export/csv.ts"]
3. Write the JSON exporter.
   - id: json
   - depends_on: [format]
   - scope: ["src/export/json.ts"]
`;

/** Has a bit of everything: roles, workstreams, an orchestrator, a lock, a missing scope and a blocked task. */
export const FIFTEEN = `# Checkout

Use $select to plan:
1. Agree the order schema
   - id: schema
   - role: contract
   - workstream: backend
   - scope: ["db/schema.sql", "docs/orders.md"]
2. Design tokens for the new checkout
   - id: tokens
   - workstream: web
   - scope: ["web/styles"]
3. Order API, with idempotent retries and cursor pagination for the merchant dashboard and its exports
   - id: api
   - role: implementation
   - workstream: backend
   - depends_on: [schema]
   - scope: ["src/**"]
4. Refund service
   - id: refunds
   - role: implementation
   - workstream: backend
   - depends_on: [schema]
   - scope: ["src/refunds"]
5. Checkout pages
   - id: pages
   - agent: orchestrator
   - workstream: web
   - depends_on: [tokens]
   - subtasks:
     - Cart
       - id: cart
       - scope: ["web/cart"]
     - Address form
       - id: address
       - scope: ["web/address"]
     - Payment step
       - id: payment
       - depends_on: [cart, address]
       - scope: ["web/payment"]
6. Backfill old orders
   - id: backfill
   - workstream: backend
   - depends_on: [schema]
   - scope: ["db/migrations"]
7. Receipt emails
   - id: emails
   - depends_on: [tokens]
   - scope: ["mail/receipts"]
8. Connect the pages to the API
   - id: wire
   - role: integration
   - depends_on: [api, pages]
   - scope: ["web/client"]
9. Write the merchant guide
   - id: guide
   - depends_on: [schema]
10. End-to-end tests
    - id: e2e
    - role: checkpoint
    - depends_on: [wire, refunds, backfill]
    - scope: ["test/e2e"]
11. Load test
    - id: load
    - depends_on: [refnds]
    - scope: ["test/load"]
12. Announce the release
    - id: announce
    - depends_on: [load, e2e]
    - scope: ["CHANGELOG.md"]
`;

const VERBS = ["Add", "Migrate", "Test", "Document", "Speed up", "Harden", "Remove the legacy code from"];
const AREAS = ["orders", "search", "billing", "auth", "mail", "reports", "admin", "sync", "media", "audit", "tax"];
const PARTS = ["model", "API", "cache", "settings page", "background jobs and their retry policy", "importer"];

/** A seeded list in the shape of a real one: stages of work, mostly within an area, with some shared scopes. */
export function generated(count: number): string {
  let seed = count;
  const random = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  const width = Math.ceil(Math.sqrt(count));
  const id = (index: number) => `${AREAS[(index % width) % AREAS.length]}-${index + 1}`;
  const tasks = Array.from({ length: count }, (_, index) => {
    const area = AREAS[(index % width) % AREAS.length];
    const stage = Math.floor(index / width);
    const near = [index - width, index - width + 1 - random(3), index - 2 * width + 1 - random(3)];
    const dependencies = near.filter(
      (other, nth) => other >= 0 && other < stage * width && random(10) < [9, 3, 1][nth],
    );
    return [
      `- ${VERBS[random(VERBS.length)]} the ${area} ${PARTS[random(PARTS.length)]}`,
      `  - id: ${id(index)}`,
      `  - workstream: ${area}`,
      `  - role: ${stage === 0 ? "contract" : dependencies.length > 2 ? "integration" : "implementation"}`,
      `  - scope: ["src/${area}/${random(15) === 0 ? "shared" : `part-${index + 1}`}"]`,
      `  - depends_on: [${[...new Set(dependencies)].map(id).join(", ")}]`,
    ].join("\n");
  });
  return `Use $select to plan:\n${tasks.join("\n")}\n`;
}

/** Titles that mean something to HTML, XML, Mermaid or markdown. */
export const AWKWARD_TITLES = [
  `<img src=x onerror="document.title='ran'"> & </text></svg><script>document.title='ran'</script>`,
  `"quoted" ] ) } | --> ==> -.-> ; %% not a comment`,
  "end",
  "direction TB",
  "style x fill:#f00; classDef y fill:#0f0;",
  "%%{init: {'theme':'dark'}}%% click t1 call alert()",
  "$$x^2$$ fa:fa-car &amp; #35; &#60;",
  "]]> <!-- unclosed",
  "www.example.com a_b_c \\n",
  "日本語のタイトル 🙂 שלום",
];
