import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useDerived, useWorkspace } from "../workspace/workspace";
import { type Action, describeKey } from "./action";

interface Props {
  action: Action;
  icon: LucideIcon;
  className?: string;
  /** Words beside the icon. */
  children?: ReactNode;
}

export function ActionButton({ action, icon: Icon, children, className = "icon-button" }: Props) {
  const workspace = useWorkspace();
  const enabled = useDerived((current) => action.enabled?.(current) ?? true);
  const [key = ""] = action.keys;
  return (
    <button
      className={className}
      aria-label={children ? undefined : action.label}
      title={`${action.label} (${describeKey(key)})`}
      disabled={!enabled}
      onClick={() => action.run(workspace, key)}
    >
      <Icon />
      {children}
    </button>
  );
}
