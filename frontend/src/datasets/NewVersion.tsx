import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Video } from "../api/types";
import { MAKERS } from "../importing/MakerField";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { count } from "../ui/format";
import { Table } from "../ui/Report";
import { Awaiting } from "../ui/status";
import { changeVideo, videosQuery } from "../videos/api";
import { type Candidate, candidatesQuery, type Labels, startDataset } from "./api";

const LABELS: Record<Labels, string> = {
  truth: "Ground truth only",
  corrections: "Ground truth, or else the latest correction",
  predictions: "Ground truth, or else the latest correction or prediction",
};
const MADE_BY = { ...MAKERS, unstated: "Imported, maker not stated" };
const STATED = ["split", "source", "licence"] as const;

export function NewVersion({ project, onClose }: { project: number; onClose: () => void }) {
  const [labels, setLabels] = useState<Labels>("truth");
  const [leftOut, setLeftOut] = useState<number[]>([]);
  const videos = useQuery(videosQuery(project));
  const candidates = useQuery({ ...candidatesQuery(project, labels), placeholderData: keepPreviousData });
  const labelled = new Map(candidates.data?.map((each) => [each.video, each]));
  const chosen = videos.data?.filter(({ id }) => labelled.has(id) && !leftOut.includes(id)) ?? [];

  async function submit(field: (name: string) => string): Promise<void> {
    for (const video of chosen) {
      const changed = STATED.filter((name) => field(`${name}-${video.id}`) !== video[name]);
      const changes = Object.fromEntries(changed.map((name) => [name, field(`${name}-${video.id}`)]));
      if (changed.length) await changeVideo(video.id, changes);
    }
    const options = { labels, licence: field("licence"), with_videos: Boolean(field("with_videos")) };
    await startDataset({ project, videos: chosen.map(({ id }) => id), ...options });
  }

  return (
    <Dialog
      title="New dataset version"
      description="Stretches that are unsure or not done are left out. A video keeps its split in later versions."
      wide
      onClose={onClose}
    >
      {!videos.data || !candidates.data ? (
        <Awaiting queries={[videos, candidates]} />
      ) : (
        <Form
          submit={`Export ${count(chosen.length, "video")}`}
          disabled={!chosen.length || candidates.isPlaceholderData}
          onSubmit={submit}
          onDone={onClose}
          onCancel={onClose}
        >
          <label className="field">
            Time slots
            <select value={labels} onChange={({ target }) => setLabels(target.value as Labels)}>
              {Object.entries(LABELS).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          </label>
          {!labelled.size && (
            <p className="note">No video has such time slots yet. Open one and mark who is on screen.</p>
          )}
          <div className="dataset-videos" hidden={!labelled.size}>
            <Table label="Videos">
              <thead>
                <tr>
                  {["Video", "Made by", "Split", "Source address", "Footage licence"].map((heading) => (
                    <th key={heading}>{heading}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {videos.data.map((video) => (
                  <VideoRow
                    key={video.id}
                    video={video}
                    candidate={labelled.get(video.id)}
                    chosen={chosen.includes(video)}
                    onChoose={(on) =>
                      setLeftOut(on ? leftOut.filter((id) => id !== video.id) : [...leftOut, video.id])
                    }
                  />
                ))}
              </tbody>
            </Table>
          </div>
          <label className="field">
            Licence of the annotations
            <input name="licence" maxLength={2000} placeholder="For example, CC BY 4.0" />
          </label>
          <label className="dataset-choice">
            <input type="checkbox" name="with_videos" />
            <span>
              Include the video files
              <small>Only if you may share them. Otherwise each has its source address and checksum.</small>
            </span>
          </label>
        </Form>
      )}
    </Dialog>
  );
}

function VideoRow(props: {
  video: Video;
  candidate?: Candidate;
  chosen: boolean;
  onChoose: (chosen: boolean) => void;
}) {
  const { video, candidate, chosen, onChoose } = props;
  const stated = (name: (typeof STATED)[number]) => ({
    name: `${name}-${video.id}`,
    "aria-label": `The ${name} of ${video.name}`,
    defaultValue: video[name],
    disabled: !chosen,
  });
  return (
    <tr>
      <td>
        <label title={video.name}>
          <input
            type="checkbox"
            checked={chosen}
            disabled={!candidate}
            onChange={({ target }) => onChoose(target.checked)}
          />
          <span className="ellipsis">{video.name}</span>
        </label>
      </td>
      <td title={candidate?.remark} className={candidate ? undefined : "muted"}>
        {candidate ? MADE_BY[candidate.made_by] : "Nothing done yet"}
      </td>
      <td>
        <select {...stated("split")}>
          <option value="">Automatic</option>
          <option value="train">Train</option>
          <option value="validation">Validation</option>
          <option value="test">Test</option>
        </select>
      </td>
      <td>
        <input maxLength={2000} {...stated("source")} />
      </td>
      <td>
        <input maxLength={2000} {...stated("licence")} />
      </td>
    </tr>
  );
}
