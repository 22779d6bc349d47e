import { Emitter, FileChangeType, type TextDocuments } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { URI } from "vscode-uri";
import { remember } from "../../../base/memo";
import { planFolderOf } from "../../../planner";
import { parseUri } from "./fileSystem";
import { PlanFiles } from "./planFiles";
import { isStandIn, type Workspace } from "./workspace";

const originOf = ({ scheme, authority }: URI): string => `${scheme}://${authority}`;

/** The files of each plan that somebody holds. All members of a plan get the same, so each file is read once. */
export class PlanFilePool {
  private readonly held = new Map<string, { readonly files: PlanFiles; holders: number }>();
  private readonly openByAddress = new Map<string, TextDocument>();
  private readonly changedPlans = new Set<PlanFiles>();
  private readonly changed = new Emitter<ReadonlySet<PlanFiles>>();

  /** These plans would now be read differently. */
  readonly onChanged = this.changed.event;

  constructor(
    documents: TextDocuments<TextDocument>,
    private readonly workspace: Workspace,
    private readonly nextTurn: () => Promise<void>,
  ) {
    documents.onDidChangeContent(({ document }) => {
      const uri = parseUri(document.uri);
      this.openByAddress.set(originOf(uri) + uri.path, document);
      for (const files of this.plansAt(uri)) files.documentChanged(uri.path);
    });
    documents.onDidClose(({ document }) => {
      const uri = parseUri(document.uri);
      this.openByAddress.delete(originOf(uri) + uri.path);
      for (const files of this.plansAt(uri)) files.documentChanged(uri.path);
      this.fileChanged(uri, FileChangeType.Changed);
    });
  }

  /** The files of the plan that `address` is, names or belongs to. Undefined if nobody can read them. */
  hold(address: string): PlanFiles | undefined {
    const file = parseUri(address);
    const fileSystem = isStandIn(file) ? undefined : this.workspace.fileSystemOf(file);
    if (!fileSystem) return undefined;
    const uri = file.with({ path: planFolderOf(file.path) ?? file.path });
    const origin = originOf(uri);
    const entry = remember(this.held, uri.toString(), () => {
      const openDocument = (path: string) => this.openByAddress.get(origin + path);
      const files: PlanFiles = new PlanFiles(uri, fileSystem, openDocument, () => void this.announce(files));
      return { files, holders: 0 };
    });
    entry.holders++;
    return entry.files;
  }

  release(files: PlanFiles | undefined): void {
    const entry = files && this.held.get(files.uri.toString());
    if (entry && --entry.holders === 0) this.held.delete(entry.files.uri.toString());
  }

  fileChanged(uri: URI, type: FileChangeType): void {
    for (const files of this.plansAt(uri)) files.fileChanged(uri.path, type === FileChangeType.Changed);
  }

  private plansAt({ scheme, authority }: URI): PlanFiles[] {
    const all = [...this.held.values()].map(({ files }) => files);
    return all.filter(({ uri }) => uri.scheme === scheme && uri.authority === authority);
  }

  /** A thousand members that arrive together are one change. */
  private async announce(files: PlanFiles): Promise<void> {
    const isDue = this.changedPlans.size > 0;
    this.changedPlans.add(files);
    if (isDue) return;
    await this.nextTurn();
    const plans = new Set(this.changedPlans);
    this.changedPlans.clear();
    this.changed.fire(plans);
  }
}
