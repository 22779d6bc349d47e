import type { FromWebview, Offer, Revision, ToWebview } from "../../../server/src/protocol/preview";
import { applyEdits } from "../../../server/src/text/edit";
import type { Feed } from "./feed";
import { messageOf, type Surroundings } from "./ports";

type Tone = Extract<ToWebview, { type: "notice" }>["tone"];

const STALE = "The file has changed since this was drawn, so nothing was edited. Try again.";

/** Does what the webview asks for. The document is the only state: the graph changes when the text does. */
export class Desk {
  /** The text after each edit made from here. Undo is offered only while it would take back one of these. */
  private readonly edited: string[] = [];

  constructor(
    readonly feed: Feed,
    private readonly surroundings: Surroundings,
  ) {}

  async receive(message: FromWebview): Promise<void> {
    try {
      await this.serve(message);
    } catch (error) {
      this.notify("refused", messageOf(error));
    }
  }

  private async serve(message: FromWebview): Promise<unknown> {
    const { feed, surroundings } = this;
    if (message.type === "ready") return feed.refresh();
    if (!feed.current) return;
    const { query, options, revision, preview } = feed.current;
    switch (message.type) {
      case "options":
        return feed.setOptions(message.options);
      case "reveal": {
        const task = preview.plan?.tasks.find(({ id }) => id === message.id);
        return task && feed.source.reveal(task.head, message.focus ?? false);
      }
      case "askText": {
        const text = await surroundings.ask("orchplan/preview/text", { ...query, format: message.format });
        return surroundings.post({ type: "text", format: message.format, text });
      }
      case "askFixes": {
        const fixes = await surroundings.ask("orchplan/preview/fixes", { ...query, task: message.task });
        return surroundings.post({ type: "fixes", revision, task: message.task, fixes });
      }
      case "dependency": {
        if (message.revision !== revision) return this.notify("refused", STALE);
        const answer = await surroundings.ask("orchplan/preview/dependency", { ...query, ...message.change });
        return "refusal" in answer ? this.notify("refused", answer.refusal) : this.apply(answer, revision);
      }
      case "apply":
        return this.apply(message.offer, message.revision);
      case "undo":
        return this.undo();
      case "copyText":
        await surroundings.copy(await surroundings.ask("orchplan/preview/text", { ...query, format: message.format }));
        return this.notify("done", message.format === "yaml" ? "Copied the plan as YAML." : "Copied the trace.");
      case "copyMermaid":
        await surroundings.copy(message.text);
        return this.notify("done", "Copied the graph as Mermaid.");
      case "copyBrief":
        return surroundings.run("orchplan.copyWorkerBrief", { ...options, uri: query.uri, id: message.id });
      case "save": {
        const name = await feed.source.saveBeside(message.format, message.text);
        return name !== undefined && this.notify("done", `Saved ${name}.`);
      }
      case "openExample":
        return surroundings.run("orchplan.openExample");
    }
  }

  private async apply({ title, edits }: Offer, revision: Revision): Promise<void> {
    const { current, source } = this.feed;
    if (current?.revision !== revision || (await source.text()) !== current.query.text)
      return this.notify("refused", STALE);
    if (!(await source.apply(edits, current.query.text)))
      return this.notify("refused", "The editor refused the change.");
    this.edited.push(applyEdits(current.query.text, edits));
    this.notify("edited", title);
  }

  private async undo(): Promise<void> {
    if ((await this.feed.source.text()) !== this.edited.at(-1)) {
      return this.notify("refused", "The file's last change was not made here. Undo it in the editor.");
    }
    this.edited.pop();
    await this.feed.source.undo();
    this.notify("done", "Undone.");
  }

  private notify(tone: Tone, text: string): void {
    this.surroundings.post({ type: "notice", tone, text });
  }
}
