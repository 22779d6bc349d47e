import { useState } from "preact/hooks";
import { recall, remember } from "./host";

/** State that survives a reload. It belongs to one subject, such as one list, and starts afresh for another. */
export function useRemembered<T>(key: string, subject: string, initial: T): [T, (value: T) => void] {
  const [kept, setKept] = useState(() => recall(key) as { subject: string; value: T } | undefined);
  const set = (value: T) => {
    remember(key, { subject, value });
    setKept({ subject, value });
  };
  return [kept?.subject === subject ? kept.value : initial, set];
}
