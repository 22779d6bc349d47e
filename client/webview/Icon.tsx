const RING = "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8Z";

const PATHS = {
  warning: "M8 2.2 14.4 13.5H1.6ZM8 6.5v3.2M8 11.6v.1",
  broken: `${RING}M5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4`,
  info: `${RING}M8 7.5V11M8 5.1v.1`,
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM10.3 10.3 14 14",
  down: "M4 6l4 4 4-4",
  panel: "M2 2.5h12v11H2ZM2 9.5h12",
  right: "M6 4l4 4-4 4",
  fold: "M5 2.5l3 3 3-3M5 13.5l3-3 3 3M2.5 8h11",
  unfold: "M5 5.5l3-3 3 3M5 10.5l3 3 3-3M2.5 8h11",
  copy: "M5.5 5.5h8v8h-8ZM10.5 3.5v-1h-8v8h1",
  fix: "M6.2 13.5h3.6M6 11.3c0-1.6-2-2.3-2-5a4 4 0 0 1 8 0c0 2.7-2 3.4-2 5Z",
  source: "M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5",
  graph: "M1.5 6h4v4h-4ZM10.5 2h4v4h-4ZM10.5 10h4v4h-4ZM5.5 8C8.5 8 7.5 4 10.5 4M5.5 8c3 0 2 4 5 4",
  waiting: "M4 2.5h8M4 13.5h8M5 2.5c0 4.5 6 6.5 6 11M11 2.5c0 4.5-6 6.5-6 11",
  ready: RING,
  running: "M8 1.8A6.2 6.2 0 1 1 1.8 8M8 7a1 1 0 1 0 0 2 1 1 0 0 0 0-2Z",
  failed: "M3.5 3.5l9 9M12.5 3.5l-9 9",
  held: "M5.5 3v10M10.5 3v10",
  done: "M2.5 8.5 6.2 12.2 13.5 4",
  conflict: "M9.2 1.5 3.5 9h4l-.7 5.5L12.5 7h-4Z",
  play: "M5 3v10l8-5Z",
  pause: "M4 3h2.5v10H4ZM9.5 3H12v10H9.5Z",
  stop: "M4 4h8v8H4Z",
  retry: "M13 8a5 5 0 1 1-1.8-3.8M12 1.8v3h-3",
  merge: "M4.5 2.5v11M4.5 4c0 3.5 2 5 5.5 5M11.8 7.2a1.8 1.8 0 1 0 0 3.6 1.8 1.8 0 0 0 0-3.6Z",
  diff: "M3.5 1.8h6l3 3v9.4h-9ZM8 4.8v4M6 6.8h4M6 11.3h4",
  asking: "M2 2.5h12v8.5H7.5L4.5 14v-3H2ZM6.4 5.6c.2-1.7 3.2-1.6 3.2 0C9.6 6.6 8 6.6 8 7.6M8 9.3v.1",
  comment: "M2 2.5h12v8.5H7.5L4.5 14v-3H2Z",
  review:
    "M1.2 8C3 4.8 5.3 3.5 8 3.5s5 1.3 6.8 4.5C13 11.2 10.7 12.5 8 12.5S3 11.2 1.2 8ZM8 6.3a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4Z",
  clock: `${RING}M8 4.5V8l2.4 1.6`,
  queue: "M2.5 4h11M2.5 8h8M2.5 12h5",
  check: "M2.5 8.5 6.2 12.2 13.5 4",
  undo: "M5.5 2.5l-3 3 3 3M2.5 5.5h7a3.8 3.8 0 0 1 0 7.6H6",
  unlock: "M3.5 7.5h9v6h-9ZM5.5 7.5V4.8a2.5 2.5 0 0 1 4.9-.7",
  edit: "M2.5 13.5l.7-3.2 7.6-7.6 2.5 2.5-7.6 7.6ZM9.3 4.2l2.5 2.5",
  terminal: "M2.5 4 6.5 8l-4 4M8.5 12.5h5",
  denied: `${RING}M3.7 3.7l8.6 8.6`,
  report: "M3.5 1.8h9v12.4h-9ZM6 5h4M6 8h4M6 11h2",
  settings: "M2 5h12M2 11h12M5.5 3v4M10.5 9v4",
  timeline: "M2 3.5h6M5.5 8h6M9 12.5h5",
  folder: "M1.8 3.5h4.5L8 5.2h6.2v7.3H1.8Z",
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);

interface IconButtonProps {
  readonly icon: IconName;
  readonly label: string;
  readonly onClick: (event: MouseEvent) => void;
}

export const IconButton = ({ icon, label, onClick }: IconButtonProps) => (
  <button type="button" class="icon-button" title={label} aria-label={label} onClick={onClick}>
    <Icon name={icon} />
  </button>
);
