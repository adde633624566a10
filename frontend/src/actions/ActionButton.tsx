import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useDerived, useWorkspace } from "../workspace/workspace";
import { type Action, describeKey, whyBarred } from "./action";

interface Props {
  action: Action;
  icon: LucideIcon;
  className?: string;
  /** For an action that switches something on and off. */
  pressed?: boolean;
  /** Words beside the icon. */
  children?: ReactNode;
}

export function ActionButton({ action, icon: Icon, children, pressed, className = "icon-button" }: Props) {
  const workspace = useWorkspace();
  const enabled = useDerived((current) => !whyBarred(action, current) && (action.enabled?.(current) ?? true));
  const [key = ""] = action.keys;
  return (
    <button
      className={className}
      aria-label={children ? undefined : action.label}
      aria-pressed={pressed}
      title={`${action.label} (${describeKey(key)})`}
      disabled={!enabled}
      onClick={() => action.run(workspace, key)}
    >
      <Icon />
      {children}
    </button>
  );
}
