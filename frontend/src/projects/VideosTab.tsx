import { useQuery } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { memo, useDeferredValue } from "react";
import type { Video } from "../api/types";
import { castQuery } from "../cast/api";
import { CastPanel } from "../cast/CastPanel";
import { discoveriesQuery } from "../cast/naming/api";
import { importPictures, isPictureOrZip } from "../cast/pictureImport";
import { Queue } from "../team/Queue";
import { useMay } from "../team/roles";
import { FileButton, useFileDrop } from "../ui/files";
import { Awaiting, Empty } from "../ui/status";
import { useFinder } from "../ui/useFinder";
import { UploadCard } from "../uploads/UploadCard";
import { upload, useUploads, type VideoUpload } from "../uploads/uploads";
import { videosQuery } from "../videos/api";
import { isVideo, VIDEO_TYPES } from "../videos/files";
import { VideoCard } from "../videos/VideoCard";

const FIRST_SCREEN = 24;
const Card = memo(VideoCard);

/** The server can tell of the new video before it answers the last chunk. */
function hasArrived({ state, sent, size, name }: VideoUpload, videos: Video[]): boolean {
  return state === "sending" && sent === size && videos.some((video) => video.name === name);
}

/** The first screenful shows at once, and the rest of a long series follows. */
function VideoCards({ project, videos }: { project: number; videos: Video[] }) {
  const discoveries = useQuery(discoveriesQuery({ project })).data;
  const analyses = new Map(discoveries?.map(({ video, job }) => [video, job]));
  const shown = videos.slice(0, useDeferredValue(Infinity, FIRST_SCREEN));
  return shown.map((video) => <Card key={video.id} video={video} analysis={analyses.get(video.id)} />);
}

export function VideosTab({ project: id }: { project: number }) {
  const videos = useQuery(videosQuery(id));
  const cast = useQuery(castQuery(id));
  const { found, field, none } = useFinder(videos.data ?? [], "Find a video");
  const uploads = useUploads().uploads.filter(
    (item) => item.project === id && !hasArrived(item, videos.data ?? []),
  );
  const adds = useMay("reviewer");
  const onFiles = (files: File[]) => files.forEach((file) => upload(id, file));
  const drop = useFileDrop((files) => {
    // A CFIV folder holds a video beside its pictures and tables.
    const withPictures = files.some(isPictureOrZip);
    if (withPictures) importPictures(id, undefined, files);
    onFiles(withPictures ? files.filter(isVideo) : files);
  });

  if (!videos.data || !cast.data) return <Awaiting queries={[videos, cast]} />;
  const addVideos = adds && (
    <FileButton className="button primary" accept={VIDEO_TYPES} onFiles={onFiles}>
      <Upload /> Add videos
    </FileButton>
  );
  return (
    <div className="with-cast">
      <CastPanel project={id} cast={cast.data} />
      <main className="library" {...(adds && drop)}>
        <Queue project={id} />
        {videos.data.length + uploads.length ? (
          <>
            <header>
              <div>
                <h1>Videos</h1>
                <p className="muted">
                  {adds
                    ? "Open a video to label and track it. Drop more anywhere here."
                    : "Choose a video to open it."}
                </p>
              </div>
              {field}
              {addVideos}
            </header>
            {none}
            <ul className="cards">
              <VideoCards project={id} videos={found} />
              {uploads.map((item) => (
                <UploadCard key={item.key} upload={item} />
              ))}
            </ul>
          </>
        ) : !adds ? (
          <Empty icon={Upload} title="No videos yet">
            <p>A reviewer or an owner of this project can add them.</p>
          </Empty>
        ) : (
          <div className="drop-zone">
            <Empty icon={Upload} title="Drop videos here">
              <p>MP4, MOV, MKV, WebM, AVI or TS. If an upload is cut, it goes on from where it stopped.</p>
              {addVideos}
            </Empty>
          </div>
        )}
      </main>
    </div>
  );
}
