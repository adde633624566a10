import "./workspace.css";
import { Keyboard } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { useStore } from "zustand";
import { ActionButton } from "../actions/ActionButton";
import { KeysDialog } from "../actions/KeysDialog";
import { dialogs, handleKey } from "../actions/table";
import type { Character, Project } from "../api/types";
import { Page } from "../app/Page";
import { CastPanel } from "../cast/CastPanel";
import { ConflictDialog } from "../editing/ConflictDialog";
import type { Editor } from "../editing/editor";
import { SaveStatus } from "../editing/SaveStatus";
import { ImportDialog } from "../importing/ImportDialog";
import type { FrameClock } from "../player/clock";
import { Player } from "../player/player";
import { Stage } from "../player/Stage";
import { NewRunDialog } from "../runs/NewRunDialog";
import { RunPanel } from "../runs/RunPanel";
import { useShownRun } from "../runs/useShownRun";
import { Timeline } from "../timeline/Timeline";
import { useFileDrop } from "../ui/files";
import type { ReadyVideo } from "../videos/api";
import { frameInAddress, useFrameInAddress } from "./address";
import { Toolbar } from "./Toolbar";
import { createWorkspaceStore, WorkspaceContext } from "./workspace";

interface Props {
  project: Project;
  video: ReadyVideo;
  cast: Character[];
  clock: FrameClock;
  editor: Editor;
}

export function WorkspaceView({ project, video, cast, clock, editor }: Props) {
  const [player] = useState(() => new Player(clock, frameInAddress()));
  const [store] = useState(() => createWorkspaceStore(clock.frames));
  const workspace = useMemo(
    () => ({ video, cast, player, editor, store }),
    [video, cast, player, editor, store],
  );
  const shown = useShownRun(video, editor);
  useFrameInAddress(player);

  useEffect(() => {
    const listener = (event: KeyboardEvent) => handleKey(workspace, event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, [workspace]);

  const dialog = useStore(store, (state) => state.dialog);
  const [dropped, setDropped] = useState<File[]>([]);
  const drop = useFileDrop((files) => {
    setDropped(files);
    store.setState({ dialog: "import" });
  });
  const close = () => {
    setDropped([]);
    store.setState({ dialog: null });
  };

  const tools = (
    <>
      <SaveStatus editor={editor} />
      <ActionButton action={dialogs.keys} icon={Keyboard} />
    </>
  );
  return (
    <WorkspaceContext value={workspace}>
      <Page project={project} title={video.name} tools={tools}>
        <main className="workspace">
          <CastPanel project={project.id} cast={cast} inWorkspace />
          <Stage />
          <RunPanel shown={shown} synthetic={project.synthetic} />
          <section className="editor" aria-label="Timeline" {...drop}>
            <Toolbar />
            <Timeline predicted={shown.predicted} score={shown.score} />
          </section>
        </main>
      </Page>
      {dialog === "keys" && <KeysDialog onClose={close} />}
      {dialog === "import" && <ImportDialog dropped={dropped} onClose={close} />}
      {dialog === "run" && <NewRunDialog onClose={close} />}
      <ConflictDialog editor={editor} cast={cast} clock={clock} />
    </WorkspaceContext>
  );
}
