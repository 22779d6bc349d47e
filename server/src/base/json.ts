import {
  findNodeAtLocation,
  type JSONVisitor,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from "jsonc-parser";
import { at, type Span } from "./text/span";

export { getNodeValue as valueOfNode } from "jsonc-parser";

export interface JsonError {
  readonly span: Span;
  /** A few words in lower case, such as "comma expected". */
  readonly cause: string;
  readonly isTooDeep?: boolean;
}

/** There is no root if there is an error, or if the text holds no value. */
export interface Json {
  readonly root?: Node;
  readonly error?: JsonError;
}

/** The library and its callers recurse, so the stack sets a limit. This one is far from it, and from real files. */
const DEEPEST = 500;
const TOO_DEEP: JsonError = { span: at(0), cause: "it is nested too deeply", isTooDeep: true };
const CONFLICT_MARKER = /^(<{7}|={7}|>{7})( .*)?$/m;

/** Never throws. A byte order mark passes, and so do comments and trailing commas unless `strict` is set. */
export function readJson(text: string, { strict = false } = {}): Json {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(withoutMark(text), errors, optionsFor(strict));
  } catch (error) {
    if (error instanceof RangeError) return { error: TOO_DEEP };
    throw error;
  }
  if (errors[0]) return { error: describe(errors[0], text) };
  return root && isDeeperThan(DEEPEST, root) ? { error: TOO_DEEP } : { root };
}

/** Takes what `readJson` takes, and builds nothing. The visitor hears nothing after the first error, which is returned. */
export function visitJson(text: string, visitor: JSONVisitor): JsonError | undefined {
  let depth = 0;
  const nested =
    <Call extends (...args: never[]) => unknown>(step: number, call?: Call) =>
    (...args: Parameters<Call>): void => {
      if ((depth += step) > DEEPEST) throw new Stop(TOO_DEEP);
      call?.(...args);
    };
  const guarded: JSONVisitor = {
    ...visitor,
    onObjectBegin: nested(1, visitor.onObjectBegin),
    onArrayBegin: nested(1, visitor.onArrayBegin),
    onObjectEnd: nested(-1, visitor.onObjectEnd),
    onArrayEnd: nested(-1, visitor.onArrayEnd),
    onError(error, offset, length) {
      throw new Stop(describe({ error, offset, length }, text));
    },
  };
  try {
    visit(withoutMark(text), guarded, optionsFor(false));
    return undefined;
  } catch (stop) {
    if (stop instanceof Stop) return stop.error;
    throw stop;
  }
}

/** The library can be stopped in no other way. */
class Stop extends Error {
  constructor(readonly error: JsonError) {
    super(error.cause);
  }
}

const withoutMark = (text: string): string => text.replace(/^\uFEFF/, " ");

const optionsFor = (strict: boolean) => ({
  disallowComments: strict,
  allowTrailingComma: !strict,
  allowEmptyContent: true,
});

const isDeeperThan = (depth: number, { type, children = [] }: Node): boolean =>
  depth < 0 || children.some((child) => isDeeperThan(type === "property" ? depth : depth - 1, child));

function describe(error: ParseError, text: string): JsonError {
  const marker = CONFLICT_MARKER.exec(text);
  if (marker) {
    const span = spanOfNode({ offset: marker.index, length: marker[0].length });
    return { span, cause: "it holds the markers of a merge conflict" };
  }
  const name = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
  const cause = SLIPS.find(([start]) => start.test(text.slice(error.offset, error.offset + 20)))?.[1];
  return { span: spanOfNode(error), cause: cause ?? name.toLowerCase() };
}

/** What the parser only calls an invalid symbol. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/^-?(NaN|Infinity|undefined)\b/, "it has no NaN, Infinity or undefined"],
  [/^#/, "a comment cannot start with #"],
  [/^['‘’“”]/, "text needs straight double quotes"],
  [/^[A-Za-z_]\w*\s*:/, "a key needs double quotes"],
  [/^$/, "it ends before its last bracket closes"],
  [/^```/, "it is wrapped in a code fence"],
];

export const spanOfNode = ({ offset, length }: Pick<Node, "offset" | "length">): Span => ({
  start: offset,
  end: offset + length,
});

/** Where the value under `keys` stands, or its key. */
export function spanAt(
  root: Node,
  keys: readonly (string | number)[],
  part: "key" | "value" = "value",
): Span | undefined {
  const node = findNodeAtLocation(root, [...keys]);
  const place = part === "key" ? node?.parent?.children?.[0] : node;
  return place && spanOfNode(place);
}
