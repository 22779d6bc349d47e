import { Icon } from "./Icon";

/** `items` gives what to do for each label. */
export function ExportMenu({ items }: { items: Record<string, () => void> }) {
  return (
    <>
      <button type="button" class="button quiet export" popovertarget="export">
        Export <Icon name="down" />
      </button>
      <div id="export" class="menu" popover="auto" role="group" aria-label="Export">
        {Object.entries(items).map(([label, run]) => (
          <button type="button" popovertarget="export" popovertargetaction="hide" onClick={run}>
            {label}
          </button>
        ))}
      </div>
    </>
  );
}
