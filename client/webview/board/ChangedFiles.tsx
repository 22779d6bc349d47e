import { useState } from "preact/hooks";
import type { RunTask } from "../../../server/src/protocol/run";
import { Icon } from "../Icon";
import { Alert } from "./Alert";

const FILES_AT_FIRST = 8;

interface FilesProps {
  readonly task: RunTask;
  readonly conflicted: readonly string[];
  readonly onReview: ((path: string) => void) | undefined;
}

/** The files that something is the matter with come first, so that they are never among those left out. */
export function ChangedFiles({ task: { changed, strays, strayDetails, claims }, conflicted, onReview }: FilesProps) {
  const [listed, setListed] = useState(FILES_AT_FIRST);
  const notable = [...conflicted, ...strays, ...(claims ?? []).map(({ path }) => path)];
  const paths = [...new Set([...notable.filter((path) => changed.includes(path)), ...changed])];
  return (
    <div class="files">
      <h3>Changed files</h3>
      <ul>
        {paths.slice(0, listed).map((path) => {
          const stray = strayDetails.find((each) => each.path === path);
          const claim = claims?.find((each) => each.path === path);
          return (
            <li key={path}>
              {onReview ? (
                <button type="button" class="link code" title="Show its diff" onClick={() => onReview(path)}>
                  {path}
                </button>
              ) : (
                <span class="code">{path}</span>
              )}
              {conflicted.includes(path) && (
                <b>
                  <Icon name="conflict" /> conflict
                </b>
              )}
              {claim && (
                <Alert icon="unlock">
                  <p>
                    Claimed{claim.reason && ": "}
                    {claim.reason && <q dir="auto">{claim.reason}</q>}
                  </p>
                </Alert>
              )}
              {stray && (
                <Alert icon="warning">
                  <p>This file is outside the task's scope. {stray.text}</p>
                </Alert>
              )}
            </li>
          );
        })}
      </ul>
      {paths.length > listed && (
        <button type="button" class="link" onClick={() => setListed(Infinity)}>
          {paths.length - listed} more
        </button>
      )}
    </div>
  );
}
