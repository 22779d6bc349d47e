// How long the preview takes from receiving a plan to having painted it, in headless Chromium without a GPU.
import { Preview } from "../test/browser/preview/harness";
import { generated } from "../test/browser/preview/samples";
import { launchChromium } from "../test/support/chromium";
import { previewOf } from "../test/support/preview";
import { medianOf, ms, printTable } from "./measure";

const RUNS = 15;

/** Each gives the list's text after its nth edit. */
const EDITS = {
  "title edited": (text: string, nth: number) => text.replace("- Add the", `- Add ${nth} the`),
  "all cards moved": (text: string, nth: number) => text.replace("\n", `\ncap: ${10 + (nth % 3)}\n`),
  "task added": (text: string, nth: number) =>
    text +
    Array.from({ length: nth + 1 }, (_, index) => `- New\n  - scope: new/${index}\n  - depends_on: orders-1\n`).join(
      "",
    ),
};

// A message posted from an animation frame is handled once that frame is painted.
const UNTIL_PAINTED = `(act) => new Promise((resolve) => {
  const start = performance.now();
  act();
  requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now() - start);
    port2.postMessage(0);
  });
})`;

const median = (run: (nth: number) => Promise<number>) => medianOf(RUNS, run);

async function measure(browser, tasks: number) {
  const text = generated(tasks);
  const preview = await new Preview().open(browser, text);
  preview.publisher.stop();
  const { page } = preview;
  const { query, revision, ...shown } = preview.publisher.current;
  const time = (act: string) => page.evaluate<number>(`(${UNTIL_PAINTED})(() => ${act})`);
  const row: Record<string, number> = {};
  let revisions = revision;
  for (const [name, edit] of Object.entries(EDITS)) {
    row[name] = await median(async (nth) => {
      const plan = previewOf("orchplan/preview", { ...query, text: edit(text, nth) });
      const message = JSON.stringify({ ...shown, type: "plan", revision: ++revisions, preview: plan });
      await page.evaluate((json) => void Object.assign(window, { json }), message);
      return time(`dispatchEvent(new MessageEvent("message", { data: JSON.parse(json) }))`);
    });
  }
  row["card selected"] = await median((nth) => time(`document.querySelectorAll(".face")[${nth}].click()`));
  row["panned"] = await median(() =>
    time(`document.querySelector(".frame").dispatchEvent(new WheelEvent("wheel", { deltaX: 60 }))`),
  );
  await preview.close();
  return row;
}

async function main() {
  const browser = await launchChromium();
  const [usual, large] = [await measure(browser, 200), await measure(browser, 1000)];
  await browser.close();
  printTable(
    ["Tasks in the preview", ...Object.keys(usual)],
    [
      ["200", ...Object.values(usual).map(ms)],
      ["1,000", ...Object.values(large).map(ms)],
    ],
  );
}

void main();
