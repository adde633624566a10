import { ChevronDown, X } from "lucide-react";
import { useMay } from "../team/roles";
import { Menu, MenuItem, MenuSeparator } from "../ui/Menu";
import { OwnerName } from "./Marker";
import { type Owner, useStudy } from "./study";

interface Props {
  label: string;
  disabled: boolean;
  /** Whether the faces are in the test set, and so can be taken out. */
  confirmed: boolean;
  onChoose: (owner: Owner | undefined) => void;
}

export function ConfirmMenu({ label, disabled, confirmed, onChoose }: Props) {
  const confirms = useMay("annotator");
  const trigger = (
    <button className="button" disabled={disabled || !confirms}>
      {label} <ChevronDown />
    </button>
  );
  return (
    <Menu trigger={trigger}>
      {useStudy().owners.map((owner) => (
        <MenuItem key={owner.id} onSelect={() => onChoose(owner)}>
          <OwnerName owner={owner} />
        </MenuItem>
      ))}
      {confirmed && (
        <>
          <MenuSeparator />
          <MenuItem onSelect={() => onChoose(undefined)}>
            <X /> Take out of the test set
          </MenuItem>
        </>
      )}
    </Menu>
  );
}
