import { useQuery } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { Page } from "../app/Page";
import { castQuery } from "../cast/api";
import { CastPanel } from "../cast/CastPanel";
import { discoveriesQuery } from "../cast/naming/api";
import { importPictures, isPictureOrZip } from "../cast/pictureImport";
import { FileButton, useFileDrop } from "../ui/files";
import { Awaiting, Empty } from "../ui/status";
import { UploadCard } from "../uploads/UploadCard";
import { upload, useUploads } from "../uploads/uploads";
import { videosQuery } from "../videos/api";
import { VideoCard } from "../videos/VideoCard";
import { projectQuery } from "./api";

export function ProjectPage({ id }: { id: number }) {
  const project = useQuery(projectQuery(id));
  const videos = useQuery(videosQuery(id));
  const cast = useQuery(castQuery(id));
  const discoveries = useQuery(discoveriesQuery({ project: id }));
  const uploads = useUploads().uploads.filter((item) => item.project === id);
  const onFiles = (files: File[]) => files.forEach((file) => upload(id, file));
  const drop = useFileDrop((files) => {
    if (!files.some(isPictureOrZip)) return onFiles(files);
    // A CFIV folder holds a video beside its pictures and tables.
    importPictures(id, undefined, files);
    onFiles(
      files.filter(({ name, type }) => type.startsWith("video/") || /\.(mkv|m?ts|m2ts|mxf)$/i.test(name)),
    );
  });

  if (!project.data || !videos.data || !cast.data) {
    return (
      <Page project={project.data}>
        <Awaiting queries={[project, videos, cast]} />
      </Page>
    );
  }
  const addVideos = (
    <FileButton className="button primary" accept="video/*,.mkv,.ts,.mts,.m2ts,.mxf" onFiles={onFiles}>
      <Upload /> Add videos
    </FileButton>
  );
  return (
    <Page project={project.data}>
      <div className="with-cast">
        <CastPanel project={id} cast={cast.data} />
        <main className="library" {...drop}>
          {videos.data.length + uploads.length ? (
            <>
              <header>
                <div>
                  <h1>Videos</h1>
                  <p className="muted">Open a video to label and track it. Drop more anywhere here.</p>
                </div>
                {addVideos}
              </header>
              <ul className="cards">
                {videos.data.map((video) => (
                  <VideoCard
                    key={video.id}
                    video={video}
                    analysis={discoveries.data?.find((each) => each.video === video.id)?.job}
                  />
                ))}
                {uploads.map((item) => (
                  <UploadCard key={item.key} upload={item} />
                ))}
              </ul>
            </>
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
    </Page>
  );
}
