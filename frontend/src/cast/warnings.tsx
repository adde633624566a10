import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Character } from "../api/types";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { count } from "../ui/format";
import { Problem } from "../ui/status";
import { belongingsQuery, deleteCharacter, mergeCharacter } from "./api";
import type { Schemas } from "./types";

interface Props {
  character: Character;
  onClose: () => void;
}

function listed({ faces, slots, predicted_slots: predicted, videos }: Schemas["Belongings"]): string {
  const kinds = [slots && count(slots, "marked slot"), predicted && count(predicted, "predicted slot")];
  const marked = videos ? `${kinds.filter(Boolean).join(" and ")} in ${count(videos, "video")}` : "no slots";
  return `${faces ? count(faces, "picture") : "no pictures"}, and ${marked}`;
}

function Counted({ character, children }: { character: Character; children: string }) {
  const { data, error } = useQuery(belongingsQuery(character.id));
  if (error) return <Problem>{error.message}</Problem>;
  return (
    <p className="note" role="status">
      {data ? `${character.name} has ${listed(data)}. ${children} This can't be undone.` : "Counting…"}
    </p>
  );
}

export function DeleteWarning({ character, onClose }: Props) {
  return (
    <Dialog title={`Delete “${character.name}”?`} onClose={onClose}>
      <Form
        submit="Delete"
        danger
        onSubmit={() => deleteCharacter(character.id)}
        onDone={onClose}
        onCancel={onClose}
      >
        <Counted character={character}>
          All of it is deleted with them, as are their labels in face test sets.
        </Counted>
      </Form>
    </Dialog>
  );
}

export function MergeWarning({ character, others, onClose }: Props & { others: Character[] }) {
  const [into, setInto] = useState(0);
  const heir = others.find(({ id }) => id === into)?.name ?? "the other";
  return (
    <Dialog title={`Merge “${character.name}”?`} onClose={onClose}>
      <Form
        submit="Merge"
        danger
        onSubmit={() => mergeCharacter(character.id, into)}
        onDone={onClose}
        onCancel={onClose}
      >
        <label className="field">
          Into
          <select required value={into || ""} onChange={({ target }) => setInto(Number(target.value))}>
            <option value="">Choose a character</option>
            {others.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <Counted character={character}>
          {`All of it moves to ${heir}, and slots that overlap are joined. The name, colour and key go.`}
        </Counted>
      </Form>
    </Dialog>
  );
}
