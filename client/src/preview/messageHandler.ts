import type { FileChange, FromWebview, Offer, ToWebview } from "../../../server/src/protocol/preview";
import type { Direction, EditHistory } from "./editHistory";
import { describeChanges } from "./fileChanges";
import type { PlanPublisher, PublishedPlan } from "./planPublisher";
import { messageOf, type PreviewHost } from "./ports";

type Notice = Extract<ToWebview, { type: "notice" }>;
type EditRequest = Extract<FromWebview, { type: "dependency" | "apply" | Direction }>;

const notice = (tone: Notice["tone"], text: string): Notice => ({ type: "notice", tone, text });

const STALE = notice("refused", "The file has changed since this was drawn, so nothing was edited. Try again.");
const EDITOR_REFUSED = notice("refused", "The editor refused the change. The file may be read-only.");

const changesOf = ({ edits, files }: Offer, { query: { uri, text } }: PublishedPlan): readonly FileChange[] =>
  files ?? [{ uri, text, edits }];

/** Does what the webview asks for. The document is the only state: the graph changes when the text does. */
export class MessageHandler {
  /** Edits are made one at a time, so that each is checked against the text that the last one left. */
  private editing: Promise<unknown> = Promise.resolve();
  private lastGranted: string | undefined;

  constructor(
    readonly publisher: PlanPublisher,
    /** The history of the plan on show. */
    private readonly history: () => EditHistory,
    private readonly host: PreviewHost,
  ) {}

  async receive(message: FromWebview): Promise<void> {
    const reply = await this.serve(message).catch((error: unknown) => notice("refused", messageOf(error)));
    if (reply) this.host.post(reply);
  }

  private async serve(message: FromWebview): Promise<ToWebview | undefined> {
    const { publisher, host } = this;
    if (message.type === "ready") {
      await publisher.refresh();
      publisher.run.resend();
    }
    if (!publisher.current) return;
    const { query, options, revision, preview } = publisher.current;
    const target = { ...options, uri: query.uri };
    const taskNamed = (id: string) => preview.plan?.tasks.find((task) => task.id === id);
    switch (message.type) {
      case "options":
        await publisher.setOptions(message.options);
        return;
      case "reveal": {
        const task = taskNamed(message.id);
        if (task) await host.files.reveal(task.uri ?? query.uri, task.head, message.focus ?? false);
        return;
      }
      case "askText": {
        const { format } = message;
        return { type: "text", format, text: await host.ask("orchplan/preview/text", { ...query, format }) };
      }
      case "askFixes": {
        const { task } = message;
        return { type: "fixes", revision, task, fixes: await host.ask("orchplan/preview/fixes", { ...query, task }) };
      }
      case "dependency":
      case "apply":
      case "undo":
      case "redo": {
        const reply = this.editing.then(() => this.edit(message));
        this.editing = reply.catch(() => undefined);
        return reply;
      }
      case "copyText":
        await host.copy(await host.ask("orchplan/preview/text", { ...query, format: message.format }));
        return notice("done", message.format === "yaml" ? "Copied the plan as YAML." : "Copied the trace.");
      case "copyMermaid":
        await host.copy(message.text);
        return notice("done", "Copied the graph as Mermaid.");
      case "copyBrief": {
        const uri = taskNamed(message.id)?.uri ?? query.uri;
        await host.executeCommand("orchplan.copyWorkerBrief", { ...options, uri, id: message.id });
        return;
      }
      case "save": {
        const name = await host.files.saveBeside(query.uri, message.format, message.text);
        return name === undefined ? undefined : notice("done", `Saved ${name}.`);
      }
      case "askLive":
        return host.runs && { type: "live", ...(await host.runs.readLive(target, message.task)) };
      case "act":
        try {
          await host.runs?.act(target, message.action);
        } finally {
          host.post({ type: "acted", ticket: message.ticket });
        }
        return;
      case "openExample":
        await host.executeCommand("orchplan.openExample");
        return;
    }
  }

  private async edit(request: EditRequest): Promise<Notice | undefined> {
    if (request.type === "undo" || request.type === "redo") return this.retrace(request.type);
    // A repeat of the request that was just granted is the same wish, and must not replace its notice.
    const key = JSON.stringify(request);
    if (key === this.lastGranted) return undefined;
    const { current } = this.publisher;
    if (current?.revision !== request.revision) return STALE;
    const offer =
      request.type === "apply"
        ? request.offer
        : await this.host.ask("orchplan/preview/dependency", { ...current.query, ...request.change });
    if ("refusal" in offer) return notice("refused", offer.refusal);

    const changes = changesOf(offer, current);
    if (!(await this.areCurrent(changes))) return STALE;
    if (!(await this.host.files.apply(changes))) return EDITOR_REFUSED;
    this.lastGranted = key;
    // A fix is titled as an order, such as "Narrow the scope", which does not say what became of the text.
    const title =
      request.type === "apply" && changes.length > 0
        ? `${offer.title}. ${describeChanges(changes, current.uri)}`
        : offer.title;
    this.history().record({ title, changes });
    return notice("edited", title);
  }

  private async retrace(direction: Direction): Promise<Notice> {
    const step = this.history().next(direction);
    if (!step)
      return notice("refused", `The preview has no edit to ${direction}. What you typed, the editor can ${direction}.`);
    if (!(await this.areCurrent(step.changes)))
      return notice("refused", `The file has changed since that edit, so ${direction} it in the editor.`);
    if (!(await this.host.files.apply(step.changes))) return EDITOR_REFUSED;
    this.history().advance(direction);
    this.lastGranted = undefined;
    return direction === "undo" ? notice("undone", "Undone.") : notice("edited", step.title);
  }

  private async areCurrent(changes: readonly FileChange[]): Promise<boolean> {
    const texts = await Promise.all(changes.map(({ uri }) => this.host.files.text(uri)));
    return changes.every(({ text }, index) => text === texts[index]);
  }
}
