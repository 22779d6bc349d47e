// Reads an agent's last message. All of it is data.
import { readJson, valueOfNode } from "../../base/json";
import { listAt, valueAt } from "../reading/values";
import { ANSWER_FORMAT } from "./dossier";

export interface Answer {
  readonly findings: readonly unknown[];
  readonly prompts: readonly unknown[];
}

/** A JSON string holds no line break, so a fence inside a proposed prompt cannot start a line. */
const JSON_BLOCK = /^[ \t]*(`{3,})[ \t]*(?:jsonc?)?[ \t\r]*\n\s*(\{[^]*?)\1[ \t]*\r?$/gim;

const jsonIn = (message: string): string =>
  [...message.matchAll(JSON_BLOCK)].at(-1)?.[2] ??
  (message.includes("{") ? message.slice(message.indexOf("{"), message.lastIndexOf("}") + 1 || undefined) : "");

/** The answer, or why there is none, as that reads after "The answer". */
export function readAnswer(message: string): Answer | string {
  const { root, error } = readJson(jsonIn(message));
  if (error) return `is no valid JSON (${error.cause})`;
  if (!root) return "holds no JSON";
  const value: unknown = valueOfNode(root);
  const lists = ["findings", "prompts"]
    .map((key) => valueAt(value, key) ?? undefined)
    .filter((list) => list !== undefined);
  if (lists.length === 0 || !lists.every(Array.isArray)) return 'lacks the lists "findings" and "prompts" in its JSON';
  return { findings: listAt(value, "findings"), prompts: listAt(value, "prompts") };
}

export const correctionFor = (fault: string): string => `Your answer ${fault}. Give it again.\n\n${ANSWER_FORMAT}`;
