// The report of a run as a page, with the commands that copy and save it.
import { basename, dirname, extname, join } from "node:path";
import { commands, Disposable, env, Uri, ViewColumn, type WebviewPanel, window, workspace } from "vscode";
import type { JobTarget } from "../../../server/src/protocol/runJobs";
import type { DoJob } from "./jobs";
import { notify, showingRefusal } from "./messages";

/** The editor's theme decides, not the system's, and its own style for code gives way. */
const IN_EDITOR = `<style>
body.vscode-dark,body.vscode-high-contrast{color-scheme:dark} body.vscode-light,body.vscode-high-contrast-light{color-scheme:light}
body{--page:var(--vscode-editor-background)} code{padding:0;background:none;color:inherit}
</style>`;

const FORMAT_OF_EXTENSION = { ".md": "markdown", ".json": "json" } as const;

export class ReportPanel {
  private shown: { readonly panel: WebviewPanel; target: JobTarget } | undefined;

  constructor(private readonly doJob: DoJob) {}

  register(): Disposable {
    return Disposable.from(
      commands.registerCommand("orchplan.copyReport", () => showingRefusal(() => this.copy())),
      commands.registerCommand("orchplan.saveReport", () => showingRefusal(() => this.save())),
    );
  }

  async show(target: JobTarget): Promise<void> {
    const page = await this.doJob("report", { target, format: "html" });
    if (!this.shown) {
      const panel = window.createWebviewPanel("orchplan.report", "Report", ViewColumn.Active, {
        enableFindWidget: true,
      });
      panel.onDidDispose(() => (this.shown = undefined));
      this.shown = { panel, target };
    }
    const { panel } = this.shown;
    this.shown.target = target;
    panel.title = `Report: ${basename(target.file)}`;
    panel.webview.html = page.replace("</head>", `${IN_EDITOR}</head>`);
    panel.reveal();
  }

  private async copy(): Promise<void> {
    if (!this.shown) return;
    await env.clipboard.writeText(await this.doJob("report", { target: this.shown.target, format: "markdown" }));
    notify("info", "The report is on the clipboard, as the text of a pull request.");
  }

  private async save(): Promise<void> {
    if (!this.shown) return;
    const { target } = this.shown;
    const uri = await window.showSaveDialog({
      defaultUri: Uri.file(join(dirname(target.file), "report.html")),
      filters: { Page: ["html"], "Pull request's text": ["md"], Data: ["json"] },
    });
    if (!uri) return;
    const extension = extname(uri.path).toLowerCase();
    const format = extension === ".md" || extension === ".json" ? FORMAT_OF_EXTENSION[extension] : "html";
    await workspace.fs.writeFile(uri, Buffer.from(`${await this.doJob("report", { target, format })}\n`));
    notify("info", `Saved ${basename(uri.path)}.`);
  }
}
