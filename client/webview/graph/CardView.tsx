import { Component } from "preact";
import type { PlacedCard } from "../../../server/src/drawing/scene";
import { CardActions, hasWork, NowLine, StateBadge, WorkFacts } from "../board/StatusViews";
import type { TaskStatus } from "../board/taskStatus";
import type { Board } from "../board/useBoard";
import { Icon } from "../Icon";
import type { Relation } from "./neighbours";
import { RecentRuns } from "./RecentRuns";

interface Props {
  readonly placed: PlacedCard;
  readonly look: "selected" | "found" | "dimmed" | Relation | undefined;
  /** The look in words, for those who cannot see its colour. */
  readonly caption: string | undefined;
  /** What the card's emphasis means, if it has any. */
  readonly emphasis: string | undefined;
  readonly tabbable: boolean;
  /** It takes the place of the tag and of the last row, so that a run never changes the card's size. */
  readonly status: TaskStatus | undefined;
  readonly act: Board["act"] | undefined;
}

/** Zoomed out, the title gets what the head and the last row leave: see distance.css. */
const largeLines = ({ card, face }: PlacedCard, status: TaskStatus | undefined): number =>
  Math.max(1, Math.floor((face.height - 37) / 19) - (card.recentRuns?.length || status?.now ? 1 : 0));

/** The canvas listens for clicks on all cards, by `data-id`. */
export class CardView extends Component<Props> {
  private drawn = "";

  // Each plan brings new objects, but nearly all of them say the same as before.
  override shouldComponentUpdate(next: Props): boolean {
    return signature(next) !== this.drawn;
  }

  render() {
    const { placed, look, caption, emphasis, tabbable, status, act } = this.props;
    const { card, face, column, parent, open } = placed;
    this.drawn = signature(this.props);
    const place = parent ? `${column.title} of ${parent.label}` : column.title;
    const icon = card.state === "broken" || card.state === "warning" ? card.state : undefined;
    // The name is the card's own text plus this: a label would stop matching it once zooming hides a part.
    const spoken = [!card.note && icon, place, emphasis, caption];
    const work = status && !card.inner && hasWork(status) && <WorkFacts status={status} />;
    const hasBadge = status?.state !== undefined || status?.pending !== undefined;
    const inConflict = status?.conflictsWith.length && "in-conflict";
    return (
      <div
        class={["card", card.state, look, open && "open", emphasis && "emphasis", inConflict].filter(Boolean).join(" ")}
        data-id={card.id}
        data-state={status?.state}
        data-phase={status?.phase}
        data-column={column.title}
        style={{
          left: `${placed.x}px`,
          top: `${placed.y}px`,
          width: `${placed.width}px`,
          height: `${placed.height}px`,
        }}
      >
        <button
          type="button"
          class="face"
          style={{
            height: `${face.height}px`,
            "--large-lines": largeLines(placed, status),
            "--label-length": card.label.length,
          }}
          tabIndex={tabbable ? 0 : -1}
          aria-pressed={look === "selected"}
          title={[card.title, status?.now?.text, card.detail, card.note].filter(Boolean).join("\n")}
        >
          <span class="card-head">
            <span class="card-label">{card.label}</span>{" "}
            {card.tag && !hasBadge && (
              <span class="tag" data-tag={card.tag}>
                {card.tag}
              </span>
            )}
            {icon && <Icon name={icon} />}
            {hasBadge && <StateBadge status={status} />}
          </span>{" "}
          <span class="card-title" dir="auto" style={{ "--lines": face.title.length || 1 }}>
            {card.title}
          </span>{" "}
          {work && status.now && <NowLine now={status.now} />}{" "}
          {work ||
            (card.detail !== undefined && (
              <span class="card-detail">
                <span dir="ltr">{card.detail}</span>
              </span>
            ))}{" "}
          {card.recentRuns && card.recentRuns.length > 0 && <RecentRuns runs={card.recentRuns} />}
          {face.note.length > 0 && !(work && card.detail === undefined) && (
            <span class="card-note">
              <Icon name={icon ?? "info"} />
              <span style={{ "--lines": face.note.length }}>{card.note}</span>
            </span>
          )}
          <span class="unseen">, {spoken.filter(Boolean).join(", ")}</span>
        </button>
        {card.inner && (
          <button type="button" class="fold" tabIndex={tabbable ? 0 : -1} aria-expanded={open}>
            <Icon name={open ? "down" : "right"} />
            {card.inner.summary}
          </button>
        )}
        {status && act && <CardActions id={card.id} status={status} act={act} tabbable={tabbable} />}
        {caption && (
          <span class="caption" aria-hidden="true">
            {caption}
          </span>
        )}
      </div>
    );
  }
}

function signature({ placed: { card, column, parent, ...box }, ...rest }: Props): string {
  return JSON.stringify([{ ...card, inner: card.inner?.summary }, column.title, parent?.label, box, rest]);
}
