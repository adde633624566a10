import { Check, ChevronDown } from "lucide-react";
import { Menu, MenuItem } from "../ui/Menu";
import { useWorkspace } from "../workspace/workspace";
import { openTimeline, useTimelines } from "./timelines";

/** Says which timeline is being edited and where it came from, and opens another. */
export function TimelinePicker() {
  const { editor } = useWorkspace();
  const editable = useTimelines().filter(({ kind }) => kind !== "prediction");
  const edited = editable.find(({ id }) => id === editor.timeline);
  if (!edited || editable.length < 2) return null;
  const trigger = (
    <button className="button timeline-picker" title="Choose the timeline to edit">
      <span className="ellipsis">Editing: {edited.name}</span> <ChevronDown />
    </button>
  );
  return (
    <Menu trigger={trigger} keepsKeys>
      {editable.map(({ id, name, kind, provenance }) => (
        <MenuItem key={id} onSelect={() => openTimeline(id, kind === "correction" ? "correct" : "runs")}>
          <Check opacity={id === edited.id ? 1 : 0} />
          <span className="timeline-summary">
            <b>{name}</b>
            <small>{provenance.split("\n").at(-1)}</small>
          </span>
        </MenuItem>
      ))}
    </Menu>
  );
}
