import { Emitter } from "vscode-languageserver";

/** The plans that have an open document. A plan is named by the URI of its file, or of its folder if it has many. */
export class OpenPlans {
  private readonly planByDocument = new Map<string, string>();
  private readonly changed = new Emitter<undefined>();

  /** A document has become part of a plan, or has stopped being one. Other typing does not fire this. */
  readonly onChanged = this.changed.event;

  get uris(): string[] {
    return [...new Set(this.planByDocument.values())];
  }

  documentsOf(plan: string): string[] {
    return [...this.planByDocument].filter(([, each]) => each === plan).map(([document]) => document);
  }

  set(document: string, plan: string | undefined): void {
    if (this.planByDocument.get(document) === plan) return;
    if (plan === undefined) this.planByDocument.delete(document);
    else this.planByDocument.set(document, plan);
    this.changed.fire(undefined);
  }
}
