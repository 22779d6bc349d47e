import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  readonly title: string;
  readonly icon?: IconName;
  readonly children?: ComponentChildren;
}

export const Empty = ({ title, icon = "graph", children }: Props) => (
  <div class="empty">
    <Icon name={icon} />
    <h2>{title}</h2>
    {children}
  </div>
);
