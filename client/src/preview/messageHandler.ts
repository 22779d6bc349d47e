import type { FromWebview, Offer, Revision, ToWebview } from "../../../server/src/protocol/preview";
import { applyEdits } from "../../../server/src/base/text/edit";
import type { PlanPublisher } from "./planPublisher";
import { messageOf, type PreviewHost } from "./ports";

type Notice = Extract<ToWebview, { type: "notice" }>;

const notice = (tone: Notice["tone"], text: string): Notice => ({ type: "notice", tone, text });

const STALE = notice("refused", "The file has changed since this was drawn, so nothing was edited. Try again.");

/** Does what the webview asks for. The document is the only state: the graph changes when the text does. */
export class MessageHandler {
  /** The text after each edit made from here. Undo is offered only while it would take back one of these. */
  private readonly edited: string[] = [];

  constructor(
    readonly publisher: PlanPublisher,
    private readonly host: PreviewHost,
  ) {}

  async receive(message: FromWebview): Promise<void> {
    const reply = await this.serve(message).catch((error: unknown) => notice("refused", messageOf(error)));
    if (reply) this.host.post(reply);
  }

  private async serve(message: FromWebview): Promise<ToWebview | undefined> {
    const { publisher, host } = this;
    if (message.type === "ready") await publisher.refresh();
    if (!publisher.current) return;
    const { query, options, revision, preview } = publisher.current;
    switch (message.type) {
      case "options":
        await publisher.setOptions(message.options);
        return;
      case "reveal": {
        const task = preview.plan?.tasks.find(({ id }) => id === message.id);
        if (task) await publisher.source.reveal(task.head, message.focus ?? false);
        return;
      }
      case "askText": {
        const { format } = message;
        return { type: "text", format, text: await host.ask("orchplan/preview/text", { ...query, format }) };
      }
      case "askFixes": {
        const { task } = message;
        return {
          type: "fixes",
          revision,
          task,
          fixes: await host.ask("orchplan/preview/fixes", { ...query, task }),
        };
      }
      case "dependency": {
        if (message.revision !== revision) return STALE;
        const answer = await host.ask("orchplan/preview/dependency", { ...query, ...message.change });
        return "refusal" in answer ? notice("refused", answer.refusal) : this.apply(answer, revision);
      }
      case "apply":
        return this.apply(message.offer, message.revision);
      case "undo":
        return this.undo();
      case "copyText":
        await host.copy(await host.ask("orchplan/preview/text", { ...query, format: message.format }));
        return notice("done", message.format === "yaml" ? "Copied the plan as YAML." : "Copied the trace.");
      case "copyMermaid":
        await host.copy(message.text);
        return notice("done", "Copied the graph as Mermaid.");
      case "copyBrief":
        await host.run("orchplan.copyWorkerBrief", { ...options, uri: query.uri, id: message.id });
        return;
      case "save": {
        const name = await publisher.source.saveBeside(message.format, message.text);
        return name === undefined ? undefined : notice("done", `Saved ${name}.`);
      }
      case "openExample":
        await host.run("orchplan.openExample");
        return;
    }
  }

  private async apply({ title, edits }: Offer, revision: Revision): Promise<Notice> {
    const { current, source } = this.publisher;
    if (current?.revision !== revision || (await source.text()) !== current.query.text) return STALE;
    if (!(await source.apply(edits, current.query.text))) return notice("refused", "The editor refused the change.");
    this.edited.push(applyEdits(current.query.text, edits));
    return notice("edited", title);
  }

  private async undo(): Promise<Notice> {
    if ((await this.publisher.source.text()) !== this.edited.at(-1)) {
      return notice("refused", "The file's last change was not made here. Undo it in the editor.");
    }
    this.edited.pop();
    await this.publisher.source.undo();
    return notice("done", "Undone.");
  }
}
