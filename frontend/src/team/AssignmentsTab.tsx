import "./team.css";
import { useQuery } from "@tanstack/react-query";
import { UserPlus } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { usePage } from "../overview/address";
import { NoVideos } from "../overview/parts";
import { Pager } from "../ui/Pager";
import { Report, Table } from "../ui/Report";
import { Awaiting } from "../ui/status";
import { useFinder } from "../ui/useFinder";
import { isReady, videosQuery } from "../videos/api";
import { assignmentsQuery } from "./api";
import { AssignDialog, toggled } from "./AssignDialog";
import { Assignee } from "./Assignee";
import { reviewPath } from "./assignments";
import { useMay } from "./roles";
import { StatusBadge } from "./StatusBadge";

const ROWS = 50;

export function AssignmentsTab({ project }: { project: number }) {
  const videos = useQuery(videosQuery(project));
  const assignments = useQuery(assignmentsQuery({ project }));
  const reviews = useMay("reviewer");
  const [chosen, setChosen] = useState<number[]>([]);
  const [assigning, setAssigning] = useState(false);
  const { found, field, none } = useFinder(videos.data?.filter(isReady) ?? [], "Find a video");
  const { shown, pager } = usePage(found, ROWS);
  if (!videos.data || !assignments.data) return <Awaiting queries={[videos, assignments]} />;
  if (!videos.data.some(isReady))
    return <NoVideos project={project}>Once a video is ready to play, it can be assigned here.</NoVideos>;

  const statuses = new Map(assignments.data.map(({ id, status }) => [id, status]));
  const open = found.filter(({ truth }) => statuses.get(truth) !== "approved").map(({ id }) => id);
  const all = open.length > 0 && open.every((id) => chosen.includes(id));
  const tools = (
    <>
      {field}
      {reviews && (
        <button className="button primary" disabled={!chosen.length} onClick={() => setAssigning(true)}>
          <UserPlus /> Assign
        </button>
      )}
    </>
  );
  const about = `Who marks which video, and how far it has got.${reviews ? " Tick videos to assign them." : ""}`;
  return (
    <Report title="Assignments" about={about} tools={tools}>
      <Table label="Assignments">
        <thead>
          <tr>
            {reviews && (
              <th className="tick">
                <input
                  type="checkbox"
                  aria-label="All videos"
                  checked={all}
                  onChange={() => setChosen(all ? [] : open)}
                />
              </th>
            )}
            <th className="words">Video</th>
            <th className="words">Annotators</th>
            <th className="words">Ground truth</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ id, name, truth }) => {
            const rows = assignments.data.filter((row) => row.video === id && row.annotator);
            return (
              <tr key={id}>
                {reviews && (
                  <td className="tick">
                    <input
                      type="checkbox"
                      aria-label={name}
                      disabled={!open.includes(id)}
                      checked={chosen.includes(id)}
                      onChange={() => setChosen(toggled(chosen, id))}
                    />
                  </td>
                )}
                <th scope="row" className="words" title={name}>
                  <Link href={reviewPath({ video: id, project })}>{name}</Link>
                </th>
                <td className="words assignees">
                  {rows.map((row) => (
                    <Assignee key={row.id} row={row} removable={reviews && open.includes(id)} />
                  ))}
                  {!rows.length && <span className="muted">Anyone</span>}
                </td>
                <td className="words">
                  <StatusBadge status={statuses.get(truth) ?? "draft"} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </Table>
      {none}
      <Pager {...pager} />
      {assigning && (
        <AssignDialog
          project={project}
          videos={chosen}
          onClose={() => setAssigning(false)}
          onDone={() => {
            setAssigning(false);
            setChosen([]);
          }}
        />
      )}
    </Report>
  );
}
