import { useEffect, useMemo } from "preact/hooks";
import type { Revision, TextFormat } from "../../../server/src/protocol/preview";
import { send } from "../host";
import { Icon } from "../Icon";
import type { LatestMessages } from "./latestMessages";

interface Props {
  readonly format: TextFormat;
  readonly revision: Revision;
  readonly answer: LatestMessages["text"];
}

const NAMES = { yaml: "OrchPlan as YAML", trace: "Decision Trace" };

/** Both texts are lines of `key: value`, so the odd parts of this split are their keys. */
const KEY = /^([ -]*\w+:)/m;

export function TextView({ format, revision, answer }: Props) {
  useEffect(() => send({ type: "askText", format }), [format, revision]);
  const text = answer?.format === format ? answer.text : "";
  const parts = useMemo(() => text.split(KEY).map((part, index) => (index % 2 ? <b>{part}</b> : part)), [text]);
  return (
    <div class="text-view">
      <button type="button" class="button" onClick={() => send({ type: "copyText", format })}>
        <Icon name="copy" /> Copy
      </button>
      <pre key={format} tabIndex={0} role="region" aria-label={NAMES[format]}>
        {parts}
      </pre>
    </div>
  );
}
