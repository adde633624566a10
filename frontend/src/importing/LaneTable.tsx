import { useQuery } from "@tanstack/react-query";
import { useStore } from "zustand";
import { castQuery } from "../cast/api";
import { laneOf } from "../editing/lanes";
import { count, timecode } from "../ui/format";
import { useWorkspace } from "../workspace/workspace";
import type { Choice, FoundLane } from "./api";

interface Props {
  lanes: (FoundLane & { choice: Choice | undefined })[];
  onChoose: (key: string, choice: Choice) => void;
}

const NEW = "new";

/** What was found under each name, and whose lane it fills. */
export function LaneTable({ lanes, onChoose }: Props) {
  const { editor, project, cast } = useWorkspace();
  const present = useStore(editor.store, (state) => state.lanes);
  const everyone = useQuery(castQuery(project.id)).data ?? cast;
  return (
    <div className="import-lanes">
      <table>
        <thead>
          <tr>
            <th>Found</th>
            <th>Goes to</th>
            <th>Replaces</th>
          </tr>
        </thead>
        <tbody>
          {lanes.map(({ key, name, table, segments, slots, seconds, choice }) => {
            const replaced = typeof choice === "number" ? laneOf(present, choice).length : 0;
            return (
              <tr key={key} data-skipped={choice === "skip"}>
                <th scope="row">
                  {name}
                  <small>
                    {table && `${table} · `}
                    {count(slots, "slot")}
                    {segments > slots && `, merged from ${segments.toLocaleString("en")}`} ·{" "}
                    {timecode(seconds, 1)}
                  </small>
                </th>
                <td>
                  <select
                    aria-label={`Character for ${table ?? name}`}
                    value={choice === undefined ? "" : (choice ?? NEW)}
                    onChange={({ target: { value } }) =>
                      onChoose(key, value === NEW ? null : value === "skip" ? value : Number(value))
                    }
                  >
                    {choice === undefined && <option value="">Choose a character</option>}
                    {everyone.map((member) => (
                      <option key={member.id} value={member.id}>
                        {member.name}
                      </option>
                    ))}
                    <option value={NEW}>A new character</option>
                    <option value="skip">Nobody: skip it</option>
                  </select>
                </td>
                <td data-warning={replaced > 0}>
                  {replaced ? count(replaced, "slot") : choice !== undefined && "Nothing"}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
