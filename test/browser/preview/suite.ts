import assert from "node:assert/strict";
import { launchChromium } from "../../support/chromium";
import { eventually } from "../../support/eventually";
import { Preview } from "./harness";

/** Call in a `describe`. Returns the function that opens a preview; any fault on its page fails the test. */
export function usePreview() {
  let browser;
  const opened: Preview[] = [];
  before(async function () {
    this.timeout(600_000);
    browser = await launchChromium();
  });
  after(() => browser?.close());
  afterEach(async () => {
    for (const preview of opened.splice(0)) {
      await preview.close();
      assert.deepEqual(preview.faults, []);
    }
  });
  return async (text: string, options?) => {
    const preview = await new Preview().open(browser, text, options);
    opened.push(preview);
    return preview;
  };
}

/** Waits until `read` gives the expected value, or a text that matches it. */
export const expect = (read: () => unknown, expected: unknown) =>
  eventually(async () => {
    const actual = await read();
    if (expected instanceof RegExp) assert.match(actual as string, expected);
    else assert.deepEqual(actual, expected);
  }, 20_000);
