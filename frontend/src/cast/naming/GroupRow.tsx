import { Check, Eye, EyeOff, Merge, Ungroup } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef } from "react";
import type { Character } from "../../api/types";
import { count, roughly } from "../../ui/format";
import { IconButton } from "../../ui/IconButton";
import { tinted } from "../palette";
import { Portrait } from "../Portrait";
import type { Group } from "../types";
import { FaceStrip } from "./FaceStrip";
import { GroupMenu, leadFace, titleOf } from "./GroupMenu";
import { awaitsName, keptFaces, mergedParts } from "./groups";
import { ignoring, merging, naming, type Step, unmerging } from "./steps";

export const KNOWN_NAMES = "known-names";

interface Props {
  group: Group;
  groups: Group[];
  everyone: Character[];
  perform: (step: Step) => void;
  advance: (from?: Element) => void;
}

export function GroupRow({ group, groups, everyone, perform, advance }: Props) {
  const character = everyone.find(({ id }) => id === group.character);
  const suggested = group.ignored ? undefined : everyone.find(({ id }) => id === group.suggestion);
  const name = character?.name ?? "";
  const title = titleOf(group, groups, everyone);
  const parts = mergedParts(group, groups);
  // Two characters are merged in the cast panel, which warns of what goes.
  const mergeable = (other: Group) => !character || [null, character.id].includes(other.character);

  const field = useRef<HTMLInputElement>(null);
  const sent = useRef(name);
  useEffect(() => {
    sent.current = name;
    if (field.current) field.current.value = name;
  }, [name]);
  const commit = (typed: string) => {
    if (typed === sent.current) return;
    const step = naming(group, typed, sent.current);
    sent.current = typed;
    const apply = () =>
      step.apply().catch((error: unknown) => {
        // The text stays in the field, and Enter sends it again.
        sent.current = name;
        throw error;
      });
    perform({ ...step, apply });
  };
  const ignore = () => {
    advance(field.current ?? undefined);
    perform(ignoring(group, name));
  };
  const onKeyDown = ({ key, repeat, nativeEvent, currentTarget }: KeyboardEvent<HTMLInputElement>) => {
    if (key === "Delete" && !repeat && !currentTarget.value && awaitsName(group)) ignore();
    if (key !== "Enter" || nativeEvent.isComposing) return;
    // Or the key would go on to press whatever gets the focus.
    nativeEvent.preventDefault();
    if (!currentTarget.value && suggested) currentTarget.value = suggested.name;
    advance(currentTarget);
  };

  return (
    <li className="group" aria-label={title} data-named={!!character} style={character && tinted(character)}>
      <img className="group-lead" src={leadFace(group)} alt="" loading="lazy" />
      <div className="group-name">
        <input
          ref={field}
          aria-label={`Name of ${title}`}
          placeholder={suggested ? `${suggested.name}?` : "Who is this?"}
          list={KNOWN_NAMES}
          autoComplete="off"
          maxLength={255}
          defaultValue={name}
          data-stop={awaitsName(group)}
          onKeyDown={onKeyDown}
          // Switching to another window is no sign that the name is complete.
          onBlur={({ target }) => document.activeElement !== target && commit(target.value.trim())}
        />
        <small>
          {roughly(group.seconds)} on screen · {count(keptFaces(group).length, "face")}
        </small>
        {suggested && (
          <button
            className="button group-suggestion"
            onClick={() => {
              advance(field.current ?? undefined);
              commit(suggested.name);
            }}
          >
            <Portrait character={suggested} /> <span className="ellipsis">It is {suggested.name}</span>{" "}
            <Check />
          </button>
        )}
      </div>
      <FaceStrip {...{ group, groups, everyone, perform, title }} />
      <div className="group-tools">
        {parts.size > 0 && (
          <IconButton
            icon={Ungroup}
            label="Separate the merged groups"
            onClick={() => perform(unmerging(group, parts))}
          />
        )}
        <GroupMenu
          trigger={<IconButton icon={Merge} label="Merge with…" />}
          offered={(other) => other !== group && mergeable(other)}
          onChoose={(other) => perform(merging(group, other))}
          {...{ groups, everyone }}
        />
        <IconButton
          icon={group.ignored ? Eye : EyeOff}
          label={group.ignored ? "Bring back" : "Ignore"}
          onClick={ignore}
        />
      </div>
    </li>
  );
}
