import { createHash } from "node:crypto";
import { type Disposable, EventEmitter, type Memento, type TextDocument } from "vscode";
import type { SavedPrompt } from "../../../../server/src/protocol/audit";
import { PROMPT_SCHEME } from "../places";
import { type Ask, reasonOf } from "../server";

const KEY = "savedTasks.openPrompts";

/** What must outlast a reload of the window. */
interface Kept {
  /** The fingerprint of the scheduler's text that the editor was last given, and that any edits began from. */
  readonly base: string;
  /** Saved in the editor, but not written to the scheduler. */
  readonly unwritten?: string;
}

/** Line endings and a last line break are the editor's doing, not a change. */
const fingerprintOf = (text: string): string =>
  createHash("sha256").update(text.replaceAll("\r\n", "\n").trimEnd()).digest("hex");

export const readsTheSame = (a: string, b: string): boolean => fingerprintOf(a) === fingerprintOf(b);

/** Each open prompt as its scheduler was last seen to hold it, and the edits that the scheduler does not have yet. */
export class PromptStore implements Disposable {
  private readonly changed = new EventEmitter<string>();
  /** Gives the key of a task whose unwritten text, conflict or obstacle has come or gone. */
  readonly onDidChange = this.changed.event;
  private readonly readings = new Map<string, { readonly saved?: SavedPrompt; readonly refusal?: string }>();
  private readonly announced = new Map<string, string>();

  constructor(
    private readonly ask: Ask,
    private readonly memory: Memento,
  ) {}

  /** Asks the scheduler. */
  async read(task: string): Promise<SavedPrompt> {
    try {
      const saved = await this.ask("orchplan/readSavedPrompt", { task });
      this.readings.set(task, { saved });
      return saved;
    } catch (error) {
      this.readings.set(task, { refusal: reasonOf(error) });
      throw error;
    } finally {
      this.announce(task);
    }
  }

  /** Writes `text` unless the task has changed since `revision`. */
  async write(task: string, revision: string, text: string) {
    const saved = await this.ask("orchplan/repairSavedPrompt", { task, revision, text });
    this.readings.set(task, { saved });
    this.announce(task);
    return saved;
  }

  /** The text for the editor to show. */
  async load(task: string): Promise<string> {
    const { unwritten } = this.kept(task) ?? {};
    if (unwritten !== undefined) return unwritten;
    const { text } = await this.read(task);
    await this.restartFrom(task, text);
    return text;
  }

  /** Keeps what the editor saves. */
  async keep(task: string, text: string): Promise<void> {
    const { saved } = this.readings.get(task) ?? {};
    const base = saved && readsTheSame(saved.text, text) ? fingerprintOf(text) : (this.kept(task)?.base ?? "");
    await this.set(task, { base, unwritten: fingerprintOf(text) === base ? undefined : text });
  }

  /** Drops the unwritten text, and takes `text` for what the editor shows. */
  restartFrom(task: string, text: string): Promise<void> {
    return this.set(task, { base: fingerprintOf(text) });
  }

  forget(task: string): Promise<void> {
    return this.set(task, undefined);
  }

  hasUnwrittenText(task: string): boolean {
    return this.kept(task)?.unwritten !== undefined;
  }

  tasksWithUnwrittenText(): string[] {
    return Object.keys(this.all).filter((task) => this.hasUnwrittenText(task));
  }

  hasEdits({ isDirty, uri }: TextDocument): boolean {
    return isDirty || (uri.scheme === PROMPT_SCHEME && this.hasUnwrittenText(uri.query));
  }

  /** Whether the scheduler holds another text than the one that the editor was given. */
  hasMovedOn(task: string): boolean {
    const { saved } = this.readings.get(task) ?? {};
    return saved !== undefined && fingerprintOf(saved.text) !== this.kept(task)?.base;
  }

  /** Why the prompt cannot be written from here, as a sentence. */
  obstacleTo(task: string): string | undefined {
    const { saved, refusal } = this.readings.get(task) ?? {};
    return saved?.notRepairable === undefined
      ? refusal
      : `This prompt cannot be written from here: ${saved.notRepairable}.`;
  }

  dispose(): void {
    this.changed.dispose();
  }

  private get all(): Readonly<Record<string, Kept | undefined>> {
    return this.memory.get(KEY, {});
  }

  private kept(task: string): Kept | undefined {
    return this.all[task];
  }

  private async set(task: string, kept: Kept | undefined): Promise<void> {
    await this.memory.update(KEY, { ...this.all, [task]: kept });
    this.announce(task);
  }

  /** Most readings change nothing, and drawing a link again could swallow a click on it. */
  private announce(task: string): void {
    const state = JSON.stringify([this.hasUnwrittenText(task), this.hasMovedOn(task), this.obstacleTo(task)]);
    if (state === this.announced.get(task)) return;
    this.announced.set(task, state);
    this.changed.fire(task);
  }
}
