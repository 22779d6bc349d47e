// The built webview in Chromium, under its real security policy, wired to the real engine and an in-memory document.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { EditHistory } from "../../../client/src/preview/editHistory";
import { MessageHandler } from "../../../client/src/preview/messageHandler";
import { PlanPublisher } from "../../../client/src/preview/planPublisher";
import { page as pageHtml } from "../../../client/src/preview/page";
import { root } from "../../../scripts/project.mjs";
import { applyEdits } from "../../../server/src/base/text/edit";
import { previewOf } from "../../support/preview";
import { THEMES } from "./themes";

const ORIGIN = "http://localhost";

export const uriOf = (path: string) => `file:///project/${path}`;

export class Preview {
  page: Page;
  publisher: PlanPublisher;
  /** Every version of the document, the current one last. */
  readonly history: string[] = [];
  /** The other files of the project, by URI. */
  readonly files: Record<string, string> = {};
  cursor = { uri: "", offset: 0, focus: false };
  clipboard = "";
  readonly saved = {};
  readonly commands = [];
  /** Script errors, policy violations and requests for anything but the page's own files. */
  readonly faults: string[] = [];
  /** The port for runs, if the test gives one. */
  runs;
  private delivered = Promise.resolve();

  get text() {
    return this.history.at(-1);
  }

  async open(
    browser: Browser,
    text: string,
    { theme = "light", width = 1300, height = 800, name = "tasks.md", runs = undefined, files = {} } = {},
  ) {
    this.runs = runs;
    for (const path in files) this.files[uriOf(path)] = files[path];
    this.history.push(text);
    this.page = await browser.newPage({ viewport: { width, height } });
    this.page.setDefaultTimeout(20_000);
    this.page.on("pageerror", (error) => this.faults.push(error.message));
    this.page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    await this.page.route("**/*", (route) => this.serve(route));
    const handler = this.connect(name);
    await this.page.exposeFunction("toHost", (message) => void handler.receive(message));
    await this.page.addInitScript(`
      window.acquireVsCodeApi = () => {
        const { classes, variables } = ${JSON.stringify(THEMES[theme])};
        document.body.className = classes;
        for (const name in variables) document.documentElement.style.setProperty("--vscode-" + name, variables[name]);
        return {
          postMessage: (message) => toHost(JSON.parse(JSON.stringify(message))),
          getState: () => JSON.parse(sessionStorage.state ?? "null") ?? undefined,
          setState: (state) => (sessionStorage.state = JSON.stringify(state)),
        };
      };`);
    await this.page.goto(ORIGIN);
    await this.page.locator("main > *").first().waitFor();
    return this;
  }

  async close() {
    this.publisher.stop();
    await this.delivered;
    await this.page.close();
  }

  /** Changes the document as typing would, and returns when the webview has the new plan. */
  async type(text: string) {
    this.history.push(text);
    await this.publisher.refresh();
    await this.delivered;
  }

  moveCursor(offset: number) {
    this.publisher.followCursor({ uri: this.publisher.uri, offset });
  }

  post(message) {
    const deliver = () => this.page.evaluate((json) => postMessage(JSON.parse(json)), JSON.stringify(message));
    // A message to a page that is reloading is lost, as it is in the editor.
    return (this.delivered = this.delivered.then(deliver).catch(() => undefined));
  }

  card(id: string) {
    return this.page.locator(`.card[data-id="${id}"] > .face`);
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  ids(selector = ".card") {
    return this.page.locator(selector).evaluateAll((cards) => cards.map((card) => card.dataset.id));
  }

  /** The cards from left to right, as in "a | b c". */
  async waves() {
    const cards = await this.page
      .locator(".card")
      .evaluateAll((all) => all.map((card) => [card.offsetLeft, card.dataset.id]));
    const lefts = [...new Set(cards.map(([left]) => left))].sort((a, b) => a - b);
    return lefts
      .map((x) =>
        cards
          .flatMap(([left, id]) => (left === x ? id : []))
          .sort()
          .join(" "),
      )
      .join(" | ");
  }

  view() {
    return this.page.locator(".world").evaluate((world) => world.style.transform);
  }

  private serve(route) {
    const { origin, pathname } = new URL(route.request().url());
    if (origin === ORIGIN && pathname === "/") {
      const body = pageHtml({ script: "/webview.js", style: "/webview.css", source: ORIGIN });
      return route.fulfill({ body, contentType: "text/html" });
    }
    if (origin === ORIGIN && /^\/webview\.(js|css)$/.test(pathname)) {
      return route.fulfill({ path: join(root, "dist", pathname) });
    }
    this.faults.push(`asked for ${route.request().url()}`);
    return route.abort();
  }

  private connect(name: string) {
    const files = {
      text: async (uri) => this.files[uri] ?? (uri === uriOf(name) ? this.text : ""),
      reveal: async (uri, offset, focus) => void (this.cursor = { uri, offset, focus }),
      apply: async (changes) => {
        for (const { uri, text, edits } of changes) {
          if (uri in this.files) this.files[uri] = applyEdits(text, edits);
          else this.history.push(applyEdits(text, edits));
        }
        void this.publisher.refresh();
        return true;
      },
      saveBeside: async (uri, format, text) => ((this.saved[format] = text), `tasks.${format}`),
    };
    const host = {
      files,
      runs: this.runs,
      ask: async (method, params) => previewOf(method, { ...params, files: this.files }),
      post: (message) => void this.post(message),
      copy: async (text) => void (this.clipboard = text),
      executeCommand: async (...command) => this.commands.push(command),
    };
    this.publisher = new PlanPublisher(uriOf(name), {}, host);
    const history = new EditHistory();
    return new MessageHandler(this.publisher, () => history, host);
  }
}

/** What axe-core rates serious or critical. */
export async function accessibilityFaults(page: Page) {
  await page.evaluate(readFileSync(require.resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate<{ violations }>(
    "axe.run({ preload: false, resultTypes: ['violations'] })",
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
    );
}
