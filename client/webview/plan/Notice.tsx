import { useEffect, useState } from "preact/hooks";
import { onSingleClick } from "../clicks";
import { send } from "../host";
import { Icon, IconButton } from "../Icon";
import { isTyping } from "../Search";
import type { LatestMessages } from "./latestMessages";

const SECONDS = { done: 3, edited: 10, undone: 6, refused: 20 };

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
    const retrace = (event: KeyboardEvent) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || isTyping(event)) return;
      event.preventDefault();
      event.stopPropagation();
      send({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
    };
    addEventListener("keydown", retrace, { capture: true });
    return () => removeEventListener("keydown", retrace, { capture: true });
  }, []);

  return (
    <div class="notices" aria-live="polite">
      {notice && notice !== dismissed && (
        <div class={`notice ${notice.tone}`}>
          {notice.tone === "refused" && <Icon name="broken" />}
          <p>{notice.text}</p>
          {notice.tone === "edited" && (
            <button type="button" class="button" onClick={onSingleClick(() => send({ type: "undo" }))}>
              Undo
            </button>
          )}
          {notice.tone === "undone" && (
            <button type="button" class="button" onClick={onSingleClick(() => send({ type: "redo" }))}>
              Redo
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      )}
    </div>
  );
}
