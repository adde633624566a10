import type { ReactElement } from "react";
import type { Character } from "../../api/types";
import { Menu, MenuItem } from "../../ui/Menu";
import type { Group } from "../types";
import { keptFaces } from "./groups";

export function leadFace(group: Group): string | undefined {
  return (keptFaces(group)[0] ?? group.faces[0])?.portrait_url;
}

export function titleOf(group: Group, groups: Group[], everyone: Character[]): string {
  return everyone.find(({ id }) => id === group.character)?.name ?? `Person ${groups.indexOf(group) + 1}`;
}

interface Props {
  trigger: ReactElement;
  groups: Group[];
  everyone: Character[];
  offered: (group: Group) => boolean;
  onChoose: (group: Group) => void;
}

/** Picks another group by its face. Shows nothing if there is none to pick. */
export function GroupMenu({ trigger, groups, everyone, offered, onChoose }: Props) {
  const choices = groups.filter((group) => !group.ignored && offered(group));
  if (!choices.length) return null;
  return (
    <Menu trigger={trigger}>
      <Choices {...{ choices, groups, everyone, onChoose }} />
    </Menu>
  );
}

/** Apart, so that only an open menu makes its items: each of 200 rows offers 200. */
function Choices({
  choices,
  groups,
  everyone,
  onChoose,
}: Omit<Props, "trigger" | "offered"> & { choices: Group[] }) {
  return choices.map((group) => (
    <MenuItem key={group.id} onSelect={() => onChoose(group)}>
      <img className="group-choice" src={leadFace(group)} alt="" loading="lazy" />
      {titleOf(group, groups, everyone)}
    </MenuItem>
  ));
}
