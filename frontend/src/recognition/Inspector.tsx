import { Clapperboard } from "lucide-react";
import { useEffect, useState } from "react";
import { Link } from "wouter";
import { useStore } from "zustand";
import { framePath } from "../app/paths";
import { rectangle } from "../cast/BoxPicker";
import { Player } from "../player/player";
import { RunFacts } from "../runs/RunFacts";
import { Still } from "../runs/Still";
import { timecode } from "../ui/format";
import { ConfirmMenu } from "./ConfirmMenu";
import { OwnerName } from "./Marker";
import { type StudiedFace, useSelectedFace, useStudy } from "./study";
import { Thumbnail } from "./Thumbnail";
import { useConfirm } from "./useConfirm";

export function Inspector() {
  const { run } = useStudy();
  const face = useSelectedFace();
  return (
    <aside className="face-inspector" aria-label="Selected face" tabIndex={0}>
      <h2>Selected face</h2>
      {face ? (
        <Face face={face} />
      ) : (
        <p className="note">
          Click a point or a face to see it in its frame. On a plot, the arrow keys go from face to face.
        </p>
      )}
      <h2>This run</h2>
      <RunFacts run={run} />
    </aside>
  );
}

function Face({ face }: { face: StudiedFace }) {
  const { video, run, clock, phases, sought } = useStudy();
  const confirm = useConfirm();
  const [player] = useState(() => new Player(clock, face.frame));
  const shown = useStore(player.store, (state) => state.shown);
  useEffect(() => player.seek(face.frame), [player, face.frame]);
  return (
    <>
      <Still video={video} player={player}>
        <svg viewBox={`0 0 ${video.width} ${video.height}`} aria-hidden>
          {shown === face.frame && <rect className="inspected" {...rectangle(face.box)} />}
        </svg>
      </Still>
      <div className="face-summary" role="status">
        <Thumbnail row={face.row} />
        <b>
          <OwnerName owner={face.owner} />
        </b>
        <small className="ellipsis">
          {face.confirmed ? `Confirmed; the run says ${face.suggested.name}` : "As the run says"}
        </small>
        <small>
          {timecode(clock.timeOf(face.frame))} · frame {face.frame}
        </small>
      </div>
      <div className="face-actions">
        <Link className="button" href={framePath(video, run.id, face.frame)}>
          <Clapperboard /> Open frame
        </Link>
        <ConfirmMenu
          label="Confirm as"
          disabled={false}
          confirmed={Boolean(face.confirmed)}
          onChoose={(owner) => confirm.mutate({ faces: [face], owner })}
        />
      </div>
      <table>
        <thead>
          <tr>
            <th scope="col">Distance to</th>
            {phases.map(({ title }) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sought.map(({ owner, column }) => (
            <tr key={owner.id}>
              <th scope="row">
                <OwnerName owner={owner} />
              </th>
              {phases.map(({ title, points }) => (
                <td key={title}>{points[face.row]?.distances[column]?.toFixed(2)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
