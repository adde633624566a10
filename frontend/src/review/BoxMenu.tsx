import { Check, ImagePlus, UserRoundX } from "lucide-react";
import type { CSSProperties } from "react";
import type { Character } from "../api/types";
import { Portrait } from "../cast/Portrait";
import type { Sighting } from "../runs/boxes";
import { may } from "../team/roles";
import { Menu, MenuItem, MenuSeparator } from "../ui/Menu";
import { useWorkspace } from "../workspace/workspace";
import { nameTrack } from "./answering";

interface Props {
  sighting: Sighting;
  character: Character | undefined;
  place: CSSProperties;
}

/** Lies over a box in a correction, and asks who is in it. The cast comes last, as it may not fit. */
export function BoxMenu({ sighting, character, place }: Props) {
  const workspace = useWorkspace();
  if (!may(workspace.project, "annotator")) return null;
  const label = `Say who this is: now ${character?.name ?? "unnamed"}`;
  return (
    <Menu keepsKeys side="right" trigger={<button className="box-choice" style={place} aria-label={label} />}>
      <MenuItem onSelect={() => nameTrack(workspace, sighting.id, null)}>
        <UserRoundX /> Nobody of interest
      </MenuItem>
      {character && sighting.face && (
        <MenuItem onSelect={() => nameTrack(workspace, sighting.id, character, true)}>
          <ImagePlus /> Add this face to {character.name}'s pictures
        </MenuItem>
      )}
      <MenuSeparator />
      {workspace.cast.map((each) => (
        <MenuItem
          key={each.id}
          textValue={each.name}
          onSelect={() => nameTrack(workspace, sighting.id, each)}
        >
          <Portrait character={each} />
          <span className="box-choice-name">This is {each.name}</span>
          <Check opacity={each === character ? 1 : 0} />
        </MenuItem>
      ))}
    </Menu>
  );
}
