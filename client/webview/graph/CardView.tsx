import { Component } from "preact";
import type { PlacedCard } from "../../../server/src/drawing/scene";
import { Icon } from "../Icon";
import type { Relation } from "./neighbours";

interface Props {
  readonly placed: PlacedCard;
  readonly look: "selected" | "found" | "dimmed" | Relation | undefined;
  /** The look in words, for those who cannot see its colour. */
  readonly caption: string | undefined;
  /** What the card's emphasis means, if it has any. */
  readonly emphasis: string | undefined;
  readonly tabbable: boolean;
}

/** Cards have no handlers: the canvas listens for all of them, by `data-id`. */
export class CardView extends Component<Props> {
  private drawn = "";

  // Each plan brings new objects, but nearly all of them say the same as before.
  override shouldComponentUpdate(next: Props): boolean {
    return signature(next) !== this.drawn;
  }

  render() {
    const { placed, look, caption, emphasis, tabbable } = this.props;
    const { card, face, column, parent, open } = placed;
    this.drawn = signature(this.props);
    const place = parent ? `${column.title} of ${parent.label}` : column.title;
    const icon = card.state === "broken" || card.state === "warning" ? card.state : undefined;
    // The name is the card's own text plus this: a label would stop matching it once zooming hides a part.
    const spoken = [!card.note && icon, place, emphasis, caption];
    return (
      <div
        class={["card", card.state, look, open && "open", emphasis && "emphasis"].filter(Boolean).join(" ")}
        data-id={card.id}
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
          style={{ height: `${face.height}px`, "--large-lines": Math.floor((face.height - 30) / 21) }}
          tabIndex={tabbable ? 0 : -1}
          aria-pressed={look === "selected"}
          title={[card.title, card.detail, card.note].filter(Boolean).join("\n")}
        >
          <span class="card-head">
            <span class="card-label">{card.label}</span>{" "}
            {card.tag && (
              <span class="tag" data-tag={card.tag}>
                {card.tag}
              </span>
            )}
            {icon && <Icon name={icon} />}
          </span>{" "}
          <span class="card-title" dir="auto" style={{ "--lines": face.title.length || 1 }}>
            {card.title}
          </span>{" "}
          {card.detail !== undefined && <span class="card-detail">{card.detail}</span>}{" "}
          {face.note.length > 0 && (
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
