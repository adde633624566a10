import * as Radix from "@radix-ui/react-dropdown-menu";
import type { ReactElement, ReactNode } from "react";

interface Props {
  trigger: ReactElement;
  /** The focus doesn't go back to the trigger, where Space and the arrows would open the menu again. */
  keepsKeys?: boolean;
  side?: "right";
  children: ReactNode;
}

export function Menu({ trigger, keepsKeys = false, side, children }: Props) {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className="menu"
          side={side}
          align={side ? "start" : "end"}
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={(event) => keepsKeys && event.preventDefault()}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export const MenuItem = Radix.Item;
export const MenuSeparator = Radix.Separator;
