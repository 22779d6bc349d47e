import { commands, EventEmitter, type ExtensionContext, type Range, Uri } from "vscode";
import { type BaseLanguageClient, State } from "vscode-languageclient";
import { LISTS_CHANGED, type ListsChanged } from "../../server/src/protocol/lists";

interface List {
  readonly range: Range;
  readonly headline: string;
}

/** Where the open documents have task lists, as the server last reported. */
export class Lists {
  private readonly byDocument = new Map<string, readonly List[]>();
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  constructor(context: ExtensionContext, client: BaseLanguageClient) {
    context.subscriptions.push(
      this.changed,
      client.onNotification(LISTS_CHANGED, ({ uri, lists }: ListsChanged) => {
        const converted = lists.map(({ range, headline }) => ({
          range: client.protocol2CodeConverter.asRange(range),
          headline,
        }));
        this.set(Uri.parse(uri).toString(), converted);
      }),
      // A new server reports only the documents that still have lists.
      client.onDidChangeState(({ newState }) => {
        if (newState === State.Stopped) for (const uri of this.byDocument.keys()) this.set(uri, []);
      }),
    );
  }

  of(document: Uri): readonly List[] {
    return this.byDocument.get(document.toString()) ?? [];
  }

  private set(uri: string, lists: readonly List[]): void {
    const before = this.byDocument.size;
    if (lists.length > 0) this.byDocument.set(uri, lists);
    else this.byDocument.delete(uri);
    if (this.byDocument.size !== before) {
      // URIs and not strings, so that a remote window translates them.
      const documents = [...this.byDocument.keys()].map((each) => Uri.parse(each));
      void commands.executeCommand("setContext", "orchplan.documentsWithLists", documents);
    }
    this.changed.fire();
  }
}
