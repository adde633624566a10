import { Ellipsis, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { IconButton } from "./IconButton";
import { Menu, MenuItem } from "./Menu";
import { DeletePrompt, NamePrompt } from "./prompts";

interface Props {
  kind: string;
  name: string;
  loses: string;
  onRename: (name: string) => Promise<unknown>;
  /** Without it, the item can only be renamed. */
  onDelete?: () => Promise<unknown>;
}

/** Rename and delete, for a project or a video. */
export function ItemMenu({ kind, name, loses, onRename, onDelete }: Props) {
  const [prompt, setPrompt] = useState<"rename" | "delete" | null>(null);
  const close = () => setPrompt(null);
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={`Options for ${name}`} />}>
        <MenuItem onSelect={() => setPrompt("rename")}>
          <Pencil /> Rename
        </MenuItem>
        {onDelete && (
          <MenuItem onSelect={() => setPrompt("delete")}>
            <Trash2 /> Delete
          </MenuItem>
        )}
      </Menu>
      {prompt === "rename" && (
        <NamePrompt
          title={`Rename ${kind}`}
          submit="Rename"
          name={name}
          onSubmit={onRename}
          onClose={close}
        />
      )}
      {prompt === "delete" && onDelete && (
        <DeletePrompt toBin name={name} loses={loses} onDelete={onDelete} onClose={close} />
      )}
    </>
  );
}
