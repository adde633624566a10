import { tinted } from "../cast/palette";
import { itemAt, laneOf } from "../editing/lanes";
import { useDerived, useWorkspace } from "../workspace/workspace";

/** Who is marked at this frame, over the picture, where the annotator's eyes are. */
export function OnScreen() {
  const { cast } = useWorkspace();
  const states = useDerived(({ editor, player, store }) => {
    const { live, preview } = store.getState();
    // Under a drag the frames fly by, and the names would only flicker.
    if (preview) return "";
    const marked = (id: number) => itemAt(laneOf(editor.lanes, id), player.frame);
    return cast.map(({ id }) => (live.has(id) ? "live" : marked(id) ? "marked" : "")).join();
  }).split(",");
  return (
    <ul className="on-screen" aria-label="Marked at this frame">
      {cast.map(
        (character, index) =>
          states[index] && (
            <li key={character.id} data-live={states[index] === "live"} style={tinted(character)}>
              {states[index] === "live" && character.key && <kbd>{character.key}</kbd>}
              <span className="ellipsis">{character.name}</span>
            </li>
          ),
      )}
    </ul>
  );
}
