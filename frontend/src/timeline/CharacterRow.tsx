import type { ReactNode } from "react";
import { useStore } from "zustand";
import { pressCharacter } from "../actions/cast";
import { markedSpan } from "../actions/marking";
import type { Character } from "../api/types";
import { colourOf, tinted } from "../cast/palette";
import { Portrait } from "../cast/Portrait";
import { choose, chosenIn, useCastState } from "../cast/state";
import { between } from "../editing/lanes";
import { useInSight } from "../ui/useInSight";
import { useWorkspace } from "../workspace/workspace";
import { EditableLane } from "./EditableLane";
import { paintBars } from "./paintBars";
import { paintGrid, paintPending, paintRemarks, paintSelection } from "./paintLane";

const HEIGHT = 24;
const HEIGHT_IN_A_STACK = 17;

/** What another timeline adds to a character's row. */
export interface RowExtras {
  /** Strips to stack above the lane being edited. */
  above?: ReactNode;
  /** A few words under the name. */
  caption?: string;
}

interface Props extends RowExtras {
  character: Character;
  /** What the timeline being edited is called. */
  title: string;
  /** Rows have strips above their lane, which gives up some height for them. */
  stacked: boolean;
}

export function CharacterRow({ character, title, stacked, above, caption }: Props) {
  const workspace = useWorkspace();
  const { cast, player, store } = workspace;
  const chosen = useCastState((state) => chosenIn(cast, state) === character);
  const live = useStore(store, (state) => state.live.has(character.id));
  const row = useInSight<HTMLDivElement>(chosen);
  const colour = colourOf(character);

  const pending = () => {
    const from = store.getState().live.get(character.id);
    return from === undefined ? (chosen ? markedSpan(workspace) : null) : between(from, player.frame);
  };
  return (
    <div
      ref={row}
      className="timeline-row character-row"
      role="group"
      aria-label={character.name}
      data-chosen={chosen}
      data-live={live}
      style={tinted(character)}
    >
      <button
        className="row-head"
        aria-keyshortcuts={character.key}
        title={character.name}
        onClick={() => pressCharacter(workspace, character)}
      >
        <Portrait character={character} />
        <span className="unseen">Lane of</span>
        <span className="row-name">
          <b className="ellipsis">{character.name}</b>
          {caption && <small className="ellipsis">{caption}</small>}
        </span>
        {character.key && <kbd>{character.key}</kbd>}
      </button>
      <div className="lanes" onPointerDownCapture={() => choose(character.id)}>
        {above}
        <EditableLane
          lane={character.id}
          label={`${title} of ${character.name}`}
          noun="slot"
          height={stacked ? HEIGHT_IN_A_STACK : HEIGHT}
          inputs={() => [pending()?.start, pending()?.end]}
          paint={(surface, { items, cuts, selected }) => {
            paintBars(surface, { spans: items, colour });
            paintGrid(surface, cuts);
            paintRemarks(surface, items);
            paintSelection(surface, selected);
            const span = pending();
            if (span) paintPending(surface, span, colour);
          }}
        />
      </div>
    </div>
  );
}
