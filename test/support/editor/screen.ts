// For tests that run inside the editor, where the extension's `vscode` is the same object as the test's.
// It takes the person's place at whatever the API can show but not read back. Documents and tabs stay real.
import assert from "node:assert/strict";
import { CancellationTokenSource, EventEmitter, window } from "vscode";
import { eventually } from "../eventually";

/** A notification, a pick or a dialog, which stands until it is answered. */
class Question {
  isOpen = true;
  private resolve;
  readonly answered = new Promise((resolve) => (this.resolve = resolve));

  constructor(
    readonly kind: string,
    readonly text: string,
    readonly choices = [],
    readonly options = undefined,
  ) {}

  get labels() {
    return this.choices.map((choice) =>
      typeof choice === "string" ? choice : [choice.label, choice.description, choice.detail].filter(Boolean).join(" "),
    );
  }

  choose(label: string) {
    const index = this.labels.findIndex((each) => each.includes(label));
    assert.notEqual(index, -1, `"${label}" is not among ${JSON.stringify(this.labels)}`);
    this.answer(this.choices[index]);
  }

  /** With no value, this is Escape. */
  answer(value?) {
    this.isOpen = false;
    this.resolve(value);
  }
}

/** A real panel with an empty page. The test speaks for the page, which has tests of its own in test/browser. */
class Page {
  private readonly received = [];
  private readonly sent = new EventEmitter();

  constructor(readonly panel) {
    Object.defineProperties(panel.webview, {
      html: { set: () => setImmediate(() => this.send({ type: "ready" })) },
      onDidReceiveMessage: { value: this.sent.event },
      postMessage: { value: async (message) => this.receive(JSON.parse(JSON.stringify(message))) },
    });
  }

  /** A move of the cursor may come inside a plan. */
  private receive(message) {
    this.received.push(message, ...(message.cursor ? [message.cursor] : []));
    return true;
  }

  send(message) {
    this.sent.fire(message);
  }

  /** The newest message of this type that the page has. */
  last(type: string) {
    return this.received.findLast((message) => message.type === type) ?? assert.fail(`The page has no ${type}.`);
  }

  /** Sends a message, and waits for a new one of this type. */
  ask(message, replyType: string) {
    const before = this.received.length;
    this.send(message);
    return eventually(
      () => this.received.slice(before).find(({ type }) => type === replyType) ?? assert.fail(`No ${replyType} came.`),
    );
  }
}

const LEVELS = { showInformationMessage: "info", showWarningMessage: "warning", showErrorMessage: "error" };

/** Call in a `describe`. */
export function useScreen() {
  const real = {};
  const questions: Question[] = [];
  const pages: Page[] = [];
  const statusItems = [];

  function pose(question: Question, withdrawal?) {
    questions.push(question);
    withdrawal?.onCancellationRequested(() => question.answer());
    return question.answered;
  }

  /** Answering it is a click on Cancel. */
  async function showProgress(options, work) {
    const [question, cancellation] = [new Question("progress", options.title), new CancellationTokenSource()];
    void pose(question).then(() => cancellation.cancel());
    try {
      return await work({ report: () => undefined }, cancellation.token);
    } finally {
      questions.splice(0, Infinity, ...questions.filter((each) => each !== question));
    }
  }

  const keptIn = (list, value) => (list.push(value), value);
  const standIns = {
    showQuickPick: (items, options, token) => pose(new Question("pick", options.placeHolder, items), token),
    withProgress: showProgress,
    showOpenDialog: (options) => pose(new Question("dialog", options.title, [], options)),
    showSaveDialog: (options) => pose(new Question("dialog", options.defaultUri.path, [], options)),
    createWebviewPanel: (...args) => keptIn(pages, new Page(real.createWebviewPanel(...args))).panel,
    createStatusBarItem: (...args) => keptIn(statusItems, real.createStatusBarItem(...args)),
  };
  for (const [name, level] of Object.entries(LEVELS))
    standIns[name] = (text, ...buttons) => pose(new Question(level, text, buttons));
  for (const name of Object.keys(standIns)) real[name] = window[name];

  const open = (...kinds: string[]) => questions.filter(({ kind, isOpen }) => isOpen && kinds.includes(kind));
  const notifications = () => open(...Object.values(LEVELS));
  const waitFor = (among: () => Question[], text: RegExp) =>
    eventually(
      () =>
        among().find((question) => text.test(question.text)) ??
        assert.fail(`${text} is not among ${JSON.stringify(among().map((question) => question.text))}`),
    );

  beforeEach(() => Object.assign(window, standIns));
  afterEach(() => {
    for (const question of questions.splice(0)) question.answer();
    pages.length = statusItems.length = 0;
    Object.assign(window, real);
  });

  return {
    notifications,
    statusItems,
    notification: (text: RegExp) => waitFor(notifications, text),
    pick: (text: RegExp) => waitFor(() => open("pick"), text),
    dialog: (text: RegExp) => waitFor(() => open("dialog"), text),
    progress: (text: RegExp) => waitFor(() => open("progress"), text),
    page: () => eventually(() => pages.at(-1) ?? assert.fail("No panel has opened.")),
  };
}
