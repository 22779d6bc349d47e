import type { FromWebview } from "../../server/src/protocol/preview";

declare function acquireVsCodeApi(): {
  postMessage(message: FromWebview): void;
  getState(): object | undefined;
  setState(state: object): void;
};

const editor = acquireVsCodeApi();

export const send = (message: FromWebview): void => editor.postMessage(message);

/** The editor keeps these values while the panel is hidden, and across a reload of the window. */
export const recall = (key: string): unknown => (editor.getState() as Record<string, unknown> | undefined)?.[key];

export const remember = (key: string, value: unknown): void => editor.setState({ ...editor.getState(), [key]: value });
