import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "../Icon";

export const Alert = ({ icon, children }: { icon: IconName; children: ComponentChildren }) => (
  <div class="problem">
    <Icon name={icon} />
    <div>{children}</div>
  </div>
);

/** An agent's words, set apart from ours. */
export const Words = ({ label, text }: { label: string; text: string }) => (
  <blockquote class="words" dir="auto" aria-label={label} tabIndex={0}>
    {text.trim()}
  </blockquote>
);
