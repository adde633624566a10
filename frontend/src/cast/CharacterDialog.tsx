import { useState } from "react";
import type { Character } from "../api/types";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { changeCharacter } from "./api";
import { COLOUR_NAMES, tinted } from "./palette";

interface Props {
  character: Character;
  others: Character[];
  onClose: () => void;
}

export function CharacterDialog({ character, others, onClose }: Props) {
  const [key, setKey] = useState(character.key);
  const portraits = character.faces.filter((face) => face.portrait_url);
  const holder = others.find(
    (other) => key && other.key === key && other.videos.some((video) => character.videos.includes(video)),
  );
  const save = (field: (name: string) => string) =>
    changeCharacter(character.id, {
      key,
      colour: Number(field("colour")),
      portrait: Number(field("portrait")) || null,
      regular: Boolean(field("regular")),
    });

  return (
    <Dialog title={character.name} onClose={onClose}>
      <Form submit="Save" onSubmit={save} onDone={onClose} onCancel={onClose}>
        <fieldset className="choices">
          <legend>Colour</legend>
          {COLOUR_NAMES.map((name, colour) => (
            <label key={name} title={name} style={tinted({ colour })}>
              <input
                type="radio"
                name="colour"
                aria-label={name}
                value={colour}
                defaultChecked={colour === character.colour % COLOUR_NAMES.length}
              />
            </label>
          ))}
        </fieldset>
        {portraits.length > 0 && (
          <fieldset className="choices">
            <legend>Portrait</legend>
            {portraits.map(({ id, name, portrait_url: url }) => (
              <label key={id} title={name}>
                <img src={url ?? undefined} alt="" />
                <input
                  type="radio"
                  name="portrait"
                  aria-label={name}
                  value={id}
                  defaultChecked={url === character.portrait_url}
                />
              </label>
            ))}
          </fieldset>
        )}
        <label className="field">
          Key
          <input
            value={key}
            placeholder="None"
            autoComplete="off"
            // What was typed replaces the key, wherever the caret is.
            onChange={({ nativeEvent }) =>
              setKey(((nativeEvent as InputEvent).data ?? "").trim().slice(-1).toUpperCase())
            }
          />
          <small>
            {holder
              ? `${holder.name} has this key, and will get ${character.key || "another"} in exchange.`
              : "It chooses them, and marks them while the video plays. Digits are always free."}
          </small>
        </label>
        <label className="character-tick">
          <input type="checkbox" name="regular" defaultChecked={character.regular} />
          In the cast of every new video
        </label>
      </Form>
    </Dialog>
  );
}
