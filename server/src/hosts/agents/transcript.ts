// What OrchPlan keeps of one turn, whichever program takes it. Its size is bounded, however much the agent prints.
import { isAbsolute, relative, sep } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Activity, Denial, TurnEnding, Usage } from "../../protocol/agents";
import { lastLines } from "../process/logs";
import type { Turn, TurnResult } from "./driver";
import { isInFolder, LONGEST_MESSAGE } from "./turns";

const LONGEST_ACTIVITY = 2_000;
const RECENT_LINES = 40;
const MOST_DENIALS = 50;

/** A slice would keep the whole of a long text alive. */
const shortened = (text: string): string =>
  text.length > LONGEST_ACTIVITY ? `${Buffer.from(text.slice(0, LONGEST_ACTIVITY)).toString()}…` : text;

const since = (earlier: number, total: number): number => (total >= earlier ? total - earlier : total);

export class Transcript {
  conversationId?: string;
  /** What this turn has used. */
  private usage?: Usage;
  /** The totals of the conversation, for an agent that counts so. */
  private totals?: Usage;
  private message = "";
  /** Pieces of a message that are not yet shown. */
  private pieces = "";
  private readonly recent: string[] = [];
  private readonly denials = new Map<string, Denial>();

  /** `earlier` is what the conversation had used before this turn. */
  constructor(
    private readonly turn: Turn,
    private readonly earlier?: Usage,
  ) {
    this.totals = earlier;
  }

  begins(conversationId: string): void {
    if (conversationId === "" || conversationId === this.conversationId) return;
    this.conversationId = conversationId;
    this.turn.onConversation?.(conversationId);
  }

  says(text: string): void {
    if (text.trim() === "") return;
    this.message = text.slice(-LONGEST_MESSAGE);
    this.show({ kind: "says", text: text.trim() });
  }

  /** The pieces make one message, which ends when the agent does anything else. */
  saysPiece(text: string): void {
    this.pieces += text;
    if (this.pieces.length > 2 * LONGEST_MESSAGE) this.pieces = this.pieces.slice(-LONGEST_MESSAGE);
  }

  endsMessage(): void {
    const { pieces } = this;
    this.pieces = "";
    this.says(pieces);
  }

  does({ kind, text }: Activity): void {
    this.endsMessage();
    this.show({ kind, text: kind === "reads" || kind === "edits" ? this.fromFolder(text) : text });
  }

  /** It is denied what it tried to do. */
  isDenied(attempt: Activity): void {
    const kind = attempt.kind === "runs" ? "command" : attempt.kind === "edits" ? "edit" : "tool";
    const path = this.fromFolder(attempt.text);
    const text = shortened(attempt.kind === "reads" ? `read ${path}` : kind === "edit" ? path : attempt.text);
    const key = `${kind} ${text}`;
    if (this.denials.has(key) || this.denials.size >= MOST_DENIALS) return;
    this.denials.set(key, { kind, text });
    this.does({ kind: "denied", text });
  }

  /** A line that is no event, or an error in the program's own words. */
  prints(line: string): void {
    this.recent.push(stripVTControlCharacters(shortened(line)));
    if (this.recent.length > RECENT_LINES) this.recent.shift();
  }

  hasUsed(usage: Usage): void {
    this.usage = usage;
    this.turn.onUsage?.(usage);
  }

  /** This turn's share of the conversation's totals. A total that fell was counted afresh. */
  shareOf(totals: Usage): Usage {
    const { inputTokens = 0, outputTokens = 0, cost = 0 } = this.earlier ?? {};
    this.totals = totals;
    return {
      inputTokens: since(inputTokens, totals.inputTokens),
      outputTokens: since(outputTokens, totals.outputTokens),
      ...(totals.cost !== undefined && { cost: since(cost, totals.cost) }),
    };
  }

  result(ending: TurnEnding): TurnResult {
    this.endsMessage();
    const { conversationId: id, totals, usage } = this;
    return {
      ending,
      message: this.message.trim(),
      output: lastLines(this.recent.join("\n")),
      ...(id !== undefined && { conversation: { id, ...(totals && { usage: totals }) } }),
      ...(usage && { usage }),
      denials: [...this.denials.values()],
    };
  }

  private show({ kind, text }: Activity): void {
    this.prints(kind === "says" || kind === "other" ? text : `${kind}: ${text}`);
    this.turn.onActivity?.({ kind, text: shortened(text) });
  }

  private fromFolder(path: string): string {
    const { folder } = this.turn;
    return isAbsolute(path) && isInFolder(folder, path) ? relative(folder, path).replaceAll(sep, "/") || "." : path;
  }
}

/** Tool calls that wait for their result. An agent that never gives one cannot fill the memory. */
export class OpenCalls<Call> {
  private readonly calls = new Map<unknown, Call>();

  get = (id: unknown): Call | undefined => this.calls.get(id);

  set(id: unknown, call: Call): void {
    this.calls.set(id, call);
    if (this.calls.size > 64) this.calls.delete(this.calls.keys().next().value);
  }

  close = (id: unknown): void => void this.calls.delete(id);
}
