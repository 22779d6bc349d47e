import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { readFileSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { Refusal } from "../../base/refusal";

export interface TextFile {
  readonly bytes: Uint8Array;
  /** Without the byte-order mark. */
  readonly text: string;
}

export const decode = (bytes: Uint8Array): TextFile => ({ bytes, text: legacyHookDecode(bytes, "utf-8") });

/** The system's own words for a failed call: "no such file or directory". */
export function reasonOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

/** Refuses pipes and devices, which could block for ever, and files past `maxBytes`. */
export function readTextFile(path: string, maxBytes: number): TextFile {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
    if (stats.size > maxBytes) throw new Error(`it is larger than the limit of ${maxBytes / 1e6} MB`);
    return decode(readFileSync(path));
  } catch (error) {
    throw new Refusal(`cannot read ${path}: ${reasonOf(error)}`, { cause: error });
  }
}

/** `text` in the encoding of `original`, with its byte-order mark. Undefined if decoding had lost bytes. */
export function encodeLike(original: TextFile, text: string): Buffer | undefined {
  const encoding = getBOMEncoding(original.bytes);
  const encode = (content: string): Buffer => {
    const bytes = Buffer.from(
      encoding ? `\uFEFF${content}` : content,
      encoding?.startsWith("utf-16") ? "utf16le" : "utf8",
    );
    return encoding === "utf-16be" ? bytes.swap16() : bytes;
  };
  return encode(original.text).equals(original.bytes) ? encode(text) : undefined;
}
