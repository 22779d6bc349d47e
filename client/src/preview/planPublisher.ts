import type { CursorMove, Options, Preview, Query, Shown } from "../../../server/src/protocol/preview";
import { contains } from "../../../server/src/base/text/span";
import { messageOf, type PreviewHost } from "./ports";
import { RunPublisher } from "./runPublisher";

/** Advice means scheduling many times over, so it waits for a pause in the typing. */
const OUTLOOK_DELAY = 350;
const RECHECK_DELAY = 700;

/** What the webview has, and the text that it was made from. */
export interface PublishedPlan extends Shown {
  readonly query: Query;
  readonly begun: readonly string[];
}

/** A place in one of the plan's files. */
interface Cursor {
  readonly uri: string;
  readonly offset: number;
}

/** Keeps the webview supplied with one plan as its text changes. */
export class PlanPublisher {
  current: PublishedPlan | undefined;
  readonly run: RunPublisher;
  private static revisions = 0;
  private running = false;
  private outdated = false;
  private stopped = false;
  private cursor: Cursor | undefined;
  private recheckTimer: ReturnType<typeof setTimeout> | undefined;
  private outlookTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    /** The plan's file. For a plan over many files it becomes their folder, which outlasts any one of them. */
    public uri: string,
    /** Without a list, the file's own choice is shown. */
    private options: Partial<Options>,
    private readonly host: PreviewHost,
  ) {
    this.run = new RunPublisher(host, () => (this.isBehindRun() ? void this.refresh() : this.sendOutlookSoon()));
  }

  /** Whether a change to this file can change the plan. */
  concerns(uri: string): boolean {
    return uri === this.uri || (this.current?.preview.folder !== undefined && uri.startsWith(`${this.uri}/`));
  }

  /** Whether this is the plan's file or folder, or the file of one of its tasks. */
  consistsOf(uri: string): boolean {
    return uri === this.uri || (this.current?.preview.plan?.tasks.some((task) => task.uri === uri) ?? false);
  }

  stop(): void {
    this.run.stop();
    this.stopped = true;
    clearTimeout(this.recheckTimer);
    clearTimeout(this.outlookTimer);
  }

  /** A tried number of agents belongs to the list that it was tried on. */
  setOptions(options: Options): Promise<void> {
    this.options =
      options.list === (this.options.list ?? this.current?.options.list) ? options : { ...options, cap: undefined };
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
    while ((this.outdated || this.isBehindRun()) && !this.stopped) {
      this.outdated = false;
      await this.plan();
    }
    this.running = false;
    if (this.stopped) return;
    this.sendOutlookSoon();
    if (this.cursor) this.followCursor(this.cursor);
  }

  /** Settings and the project's files bear on a plan too. This redraws it only if it did change. */
  recheckSoon(): void {
    clearTimeout(this.recheckTimer);
    this.recheckTimer = setTimeout(() => void this.recheck(), RECHECK_DELAY);
  }

  /** Selects the task under the editor's cursor, once the plan has caught up with the text. */
  followCursor(cursor: Cursor): void {
    this.cursor = cursor;
    if (this.running || !this.current) return;
    const { lists, list } = this.current.preview;
    const within = cursor.uri === this.uri ? lists.findIndex(({ span }) => contains(span, cursor.offset)) : -1;
    if (within >= 0 && within !== list) return void this.showList(within);
    this.cursor = undefined;
    this.host.post(cursorMove(this.current.preview, cursor));
  }

  private isBehindRun(): boolean {
    return !isEqual(this.current?.begun, this.run.begun);
  }

  private async recheck(): Promise<void> {
    const { current } = this;
    if (!current) return;
    const preview = await this.host
      .ask("orchplan/preview", { ...current.query, begun: current.begun })
      .catch(() => undefined);
    if (this.current === current && !isEqual(preview, current.preview)) await this.refresh();
  }

  private async plan(): Promise<void> {
    const asked = this.options;
    const { begun } = this.run;
    let text = "";
    let preview: Preview;
    try {
      text = await this.host.files.text(this.uri);
      preview = await this.host.ask("orchplan/preview", { ...asked, uri: this.uri, text, begun });
    } catch (error) {
      preview = { lists: [], list: asked.list ?? 0, refusal: messageOf(error), folder: this.current?.preview.folder };
    }
    if (this.stopped) return;
    if (preview.folder !== undefined) [this.uri, text] = [preview.folder, ""];
    const { uri, current } = this;
    const options = { ...asked, list: preview.list };
    const query = { ...options, uri, text };
    // Drawing the same plan again must not make a click that is on its way look stale.
    const isSame =
      current?.query.text === text && isEqual(current.options, options) && isEqual(current.preview, preview);
    const revision = isSame ? current.revision : ++PlanPublisher.revisions;
    this.current = { revision, uri, options, preview, query, begun };
    const cursor = this.cursor && cursorMove(preview, this.cursor);
    this.host.post({ type: "plan", revision, uri, options, preview, cursor });
    this.run.follow(query);
  }

  private sendOutlookSoon(): void {
    clearTimeout(this.outlookTimer);
    this.outlookTimer = setTimeout(() => void this.sendOutlook(), OUTLOOK_DELAY);
  }

  private async sendOutlook(): Promise<void> {
    if (!this.current?.preview.plan) return;
    const { query, revision } = this.current;
    const { progress } = this.run;
    try {
      const outlook = await this.host.ask("orchplan/preview/outlook", { ...query, progress });
      if (outlook && !this.stopped && this.current.revision === revision && this.run.progress === progress)
        this.host.post({ type: "outlook", revision, outlook });
    } catch (error) {
      if (!this.stopped) this.host.post({ type: "notice", tone: "refused", text: `No advice: ${messageOf(error)}` });
    }
  }
}

const cursorMove = ({ plan }: Preview, { uri, offset }: Cursor): CursorMove => ({
  type: "cursor",
  task: plan?.tasks.findLast((task) => (task.uri ?? uri) === uri && contains(task.span, offset))?.id,
});

const isEqual = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
