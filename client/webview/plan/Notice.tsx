import { useEffect, useState } from "preact/hooks";
import { send } from "../host";
import { Icon, IconButton } from "../Icon";
import { isTyping } from "../Search";
import type { LatestMessages } from "./latestMessages";

const SECONDS = { done: 3, edited: 10, refused: 20 };

/** Says what became of an action, to the eye and to a screen reader. */
export function Notice({ notice }: { notice: LatestMessages["notice"] }) {
  const [dismissed, dismiss] = useState<LatestMessages["notice"]>();
  useEffect(() => {
    if (!notice) return;
    const timer = setTimeout(() => dismiss(notice), SECONDS[notice.tone] * 1000);
    return () => clearTimeout(timer);
  }, [notice]);

  // After an edit from the graph the focus is here, where the editor's own undo does not reach.
  useEffect(() => {
    const undo = (event: KeyboardEvent) => {
      const pressed = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
      if (!pressed || isTyping(event)) return;
      event.preventDefault();
      event.stopPropagation();
      send({ type: "undo" });
    };
    addEventListener("keydown", undo, { capture: true });
    return () => removeEventListener("keydown", undo, { capture: true });
  }, []);

  return (
    <div class="notices" aria-live="polite">
      {notice && notice !== dismissed && (
        <div class={`notice ${notice.tone}`}>
          {notice.tone === "refused" && <Icon name="broken" />}
          <p>{notice.text}</p>
          {notice.tone === "edited" && (
            <button type="button" class="button" onClick={() => send({ type: "undo" })}>
              Undo
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      )}
    </div>
  );
}
