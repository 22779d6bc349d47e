import type { CursorMove, Options, Preview, Query, Shown } from "../../../server/src/protocol/preview";
import { contains } from "../../../server/src/base/text/span";
import { messageOf, type PlanFiles, type PreviewHost } from "./ports";

/** Advice means scheduling many times over, so it waits for a pause in the typing. */
const OUTLOOK_DELAY = 350;
const RECHECK_DELAY = 700;

/** Keeps the webview supplied with the plan of one document as it changes. */
export class PlanPublisher {
  /** What the webview has, and the text that it was made from. */
  current: (Shown & { readonly query: Query }) | undefined;
  private static revisions = 0;
  private running = false;
  private outdated = false;
  private stopped = false;
  private cursor: number | undefined;
  private recheckTimer: ReturnType<typeof setTimeout> | undefined;
  private outlookTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    readonly source: PlanFiles,
    private options: Options,
    private readonly host: PreviewHost,
  ) {}

  stop(): void {
    this.stopped = true;
    clearTimeout(this.recheckTimer);
    clearTimeout(this.outlookTimer);
  }

  /** A tried number of agents belongs to the list that it was tried on. */
  setOptions(options: Options): Promise<void> {
    this.options = options.list === this.options.list ? options : { ...options, cap: undefined };
    return this.refresh();
  }

  showList(list: number): Promise<void> {
    return this.setOptions({ ...this.options, list });
  }

  /** One request is under way at a time. Changes that come meanwhile are served together by the next. */
  async refresh(): Promise<void> {
    this.outdated = true;
    clearTimeout(this.outlookTimer);
    if (this.running) return;
    this.running = true;
    while (this.outdated && !this.stopped) {
      this.outdated = false;
      await this.plan();
    }
    this.running = false;
    if (this.stopped) return;
    this.outlookTimer = setTimeout(() => void this.sendOutlook(), OUTLOOK_DELAY);
    if (this.cursor !== undefined) this.followCursor(this.cursor);
  }

  /** Settings and the project's files bear on a plan too. This redraws it only if it did change. */
  recheckSoon(): void {
    clearTimeout(this.recheckTimer);
    this.recheckTimer = setTimeout(() => void this.recheck(), RECHECK_DELAY);
  }

  /** Selects the task under the editor's cursor, once the plan has caught up with the text. */
  followCursor(offset: number): void {
    this.cursor = offset;
    if (this.running || !this.current) return;
    const { lists, list } = this.current.preview;
    const within = lists.findIndex(({ span }) => contains(span, offset));
    if (within >= 0 && within !== list) return void this.showList(within);
    this.cursor = undefined;
    this.host.post(cursorMove(this.current.preview, offset));
  }

  private async recheck(): Promise<void> {
    const { current } = this;
    if (!current) return;
    const preview = await this.host.ask("orchplan/preview", current.query).catch(() => undefined);
    if (this.current === current && JSON.stringify(preview) !== JSON.stringify(current.preview)) await this.refresh();
  }

  private async plan(): Promise<void> {
    const { uri } = this.source;
    const asked = this.options;
    let text = "";
    let preview: Preview;
    try {
      text = await this.source.text();
      preview = await this.host.ask("orchplan/preview", { ...asked, uri, text });
    } catch (error) {
      preview = { lists: [], list: asked.list, refusal: messageOf(error) };
    }
    if (this.stopped) return;
    const options = { ...asked, list: preview.list };
    const query = { ...options, uri, text };
    // Drawing the same text again must not make a click that is on its way look stale.
    const revision =
      this.current && sameQuery(this.current.query, query) ? this.current.revision : ++PlanPublisher.revisions;
    this.current = { revision, uri, options, preview, query };
    const cursor = this.cursor === undefined ? undefined : cursorMove(preview, this.cursor);
    this.host.post({ type: "plan", revision, uri, options, preview, cursor });
  }

  private async sendOutlook(): Promise<void> {
    if (!this.current?.preview.plan) return;
    const { query, revision } = this.current;
    try {
      const outlook = await this.host.ask("orchplan/preview/outlook", query);
      if (outlook && !this.stopped && this.current.revision === revision)
        this.host.post({ type: "outlook", revision, outlook });
    } catch (error) {
      if (!this.stopped) this.host.post({ type: "notice", tone: "refused", text: `No advice: ${messageOf(error)}` });
    }
  }
}

const cursorMove = ({ plan }: Preview, offset: number): CursorMove => ({
  type: "cursor",
  task: plan?.tasks.findLast(({ span }) => contains(span, offset))?.id,
});

const sameQuery = (a: Query, b: Query): boolean =>
  a.text === b.text && a.list === b.list && a.cap === b.cap && a.assumeDisjoint === b.assumeDisjoint;
