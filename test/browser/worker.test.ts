import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/project.mjs";
import { launchChromium } from "../support/chromium";

const LIST = "Use $select:\n1. Docs\n   - depends_on: [review]\n   - scope: [docs]\n";

describe("the web worker", function () {
  this.timeout(600_000);
  let browser;
  before(async () => (browser = await launchChromium()));
  after(() => browser.close());

  it("publishes a diagnostic in Chromium", async () => {
    const page = await browser.newPage();
    const source = readFileSync(join(root, "dist/web/server.js"), "utf8");
    const textDocument = { uri: "untitled:tasks", languageId: "markdown", version: 1, text: LIST };

    const { uri, diagnostics } = await page.evaluate(
      ([source, textDocument]) =>
        new Promise((resolve, reject) => {
          const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
          worker.addEventListener("error", ({ message }) => reject(new Error(message)));
          worker.addEventListener("message", ({ data }) => {
            if (data.method === "textDocument/publishDiagnostics") resolve(data.params);
            if (data.id !== "start") return;
            worker.postMessage({ jsonrpc: "2.0", method: "initialized", params: {} });
            worker.postMessage({ jsonrpc: "2.0", method: "textDocument/didOpen", params: { textDocument } });
          });
          const params = { processId: null, rootUri: null, capabilities: {} };
          worker.postMessage({ jsonrpc: "2.0", id: "start", method: "initialize", params });
        }),
      [source, textDocument],
    );

    assert.equal(uri, textDocument.uri);
    assert.deepEqual(
      diagnostics.map(({ code, range }) => [code, range]),
      [["unknown_deps", { start: { line: 2, character: 18 }, end: { line: 2, character: 24 } }]],
    );
  });
});
