import type { Span } from "../base/text/span";

/** The text travels with a request, since the server does not follow every document. A folder has an empty one. */
export interface DocumentText {
  readonly uri: string;
  readonly text: string;
}

export interface TaskAddress {
  /** The list's index, from 0. */
  readonly list: number;
  readonly id: string;
}

/** The preview's options, which decide what shares a wave with the task. */
export interface BriefOptions {
  readonly cap?: number;
  readonly assumeDisjoint?: boolean;
  readonly parallel?: boolean;
}

export interface ListOutline {
  readonly name?: string;
  /** "5 tasks · 3 waves" */
  readonly headline: string;
  /** A `$select` list, and not the file of another tool. */
  readonly isSelect: boolean;
  /** Of several lists, the one that the file's own tool works on, such as Task Master's current tag. */
  readonly isDefault: boolean;
  /** Of every level, in source order. `place` is "wave 2", or why it has none. */
  readonly tasks: readonly { id: string; title: string; place: string; span: Span }[];
}

export type Answer<Result> = { readonly result: Result } | { readonly refusal: string };

interface HandoffRequests {
  "orchplan/handoff/lists": { params: DocumentText & BriefOptions; result: readonly ListOutline[] };
  "orchplan/handoff/brief": {
    /** `path` is the file's, from the project root, if it has one. git is asked only in a workspace that is trusted. */
    params: DocumentText & TaskAddress & BriefOptions & { readonly path?: string; readonly isTrusted?: boolean };
    result: string;
  };
  "orchplan/handoff/import": {
    params: DocumentText & Pick<BriefOptions, "parallel"> & { readonly list: number };
    result: { readonly text: string; readonly notes: readonly string[] };
  };
}

export type HandoffMethod = keyof HandoffRequests;
export type ParamsOf<Method extends HandoffMethod> = HandoffRequests[Method]["params"];
export type ResultOf<Method extends HandoffMethod> = HandoffRequests[Method]["result"];
