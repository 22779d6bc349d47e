/** A half-open range of UTF-16 offsets into a document. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A value as read, and the place where it was written. */
export interface Token extends Span {
  readonly value: string;
}

export const spanOf = ({ start, end }: Span): Span => ({ start, end });

export const movedSpan = ({ start, end }: Span, distance: number): Span => ({
  start: start + distance,
  end: end + distance,
});

export const movedToken = ({ value, start, end }: Token, distance: number): Token => ({
  value,
  start: start + distance,
  end: end + distance,
});

export const at = (offset: number): Span => ({ start: offset, end: offset });

/** Both ends count, since a cursor just after a word is still on it. */
export const contains = (span: Span, offset: number): boolean => span.start <= offset && offset <= span.end;

export const touches = (a: Span, b: Span): boolean => a.start <= b.end && b.start <= a.end;
