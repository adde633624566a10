import { Check, Minus } from "lucide-react";
import { pressCharacter } from "../actions/cast";
import type { Character } from "../api/types";
import { tinted } from "../cast/palette";
import { Portrait } from "../cast/Portrait";
import { chosenIn, useCastState } from "../cast/state";
import { useInSight } from "../ui/useInSight";
import { useWorkspace } from "../workspace/workspace";

/** `share` is how much of the shot the character is marked in. */
export function Tick({ character, share }: { character: Character; share: number }) {
  const workspace = useWorkspace();
  const { name, key } = character;
  const button = useInSight<HTMLButtonElement>(
    useCastState((state) => chosenIn(workspace.cast, state) === character),
  );
  return (
    <button
      ref={button}
      role="checkbox"
      aria-checked={share === 1 || (share > 0 && "mixed")}
      aria-keyshortcuts={key}
      title={key ? `${name} (${key})` : name}
      style={tinted(character)}
      onClick={() => pressCharacter(workspace, character)}
    >
      <Portrait character={character} />
      <span className="ellipsis">{name}</span>
      {key && <kbd>{key}</kbd>}
      {share > 0 && <span className="tick-mark">{share === 1 ? <Check /> : <Minus />}</span>}
    </button>
  );
}
