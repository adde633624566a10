import "./workspace.css";
import { Keyboard } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { useStore } from "zustand";
import { ActionButton } from "../actions/ActionButton";
import { KeysDialog } from "../actions/KeysDialog";
import { dialogs, handleKey, releaseFocus } from "../actions/table";
import { reload } from "../api/cache";
import { Page } from "../app/Page";
import { CastPanel } from "../cast/CastPanel";
import { ConflictDialog } from "../editing/ConflictDialog";
import { SaveStatus } from "../editing/SaveStatus";
import { ImportDialog } from "../importing/ImportDialog";
import { SidePanel } from "../panels/SidePanel";
import type { FrameClock } from "../player/clock";
import { Player } from "../player/player";
import { Stage } from "../player/Stage";
import { Reasons } from "../review/Reasons";
import { useReviewKept } from "../review/useCorrection";
import { useReview } from "../review/state";
import { TimelinePicker } from "../review/TimelinePicker";
import { TITLES } from "../review/timelines";
import { useStackedRows } from "../review/useStackedRows";
import { NewRunDialog } from "../runs/NewRunDialog";
import { RunPanel } from "../runs/RunPanel";
import { useShownRun } from "../runs/useShownRun";
import { ShotBoard } from "../shots/ShotBoard";
import { For } from "../team/roles";
import { StandingTools } from "../team/StandingTools";
import { frameInAddress, useAddress } from "./address";
import { opensWithPredictions } from "./blind";
import { DeleteTimeline } from "./DeleteTimeline";
import { EditorPane } from "./EditorPane";
import { useLiveMarksKept } from "./liveMarking";
import { createWorkspaceStore, type Workspace, WorkspaceContext } from "./workspace";

type Props = Omit<Workspace, "player" | "store"> & { clock: FrameClock };

export function WorkspaceView({ project, video, cast, clock, editor, kind }: Props) {
  const [player] = useState(() => new Player(clock, frameInAddress()));
  const [store] = useState(() =>
    createWorkspaceStore(clock.frames, opensWithPredictions({ editor, project })),
  );
  const workspace = useMemo(
    () => ({ project, video, cast, player, editor, kind, store }),
    [project, video, cast, player, editor, kind, store],
  );
  useAddress(workspace);
  useLiveMarksKept(workspace);
  useCastOfLanes(workspace);
  useReviewKept(workspace);

  useEffect(() => {
    const listener = (event: KeyboardEvent) => handleKey(workspace, event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, [workspace]);

  const dialog = useStore(store, (state) => state.dialog);
  const shotByShot = useStore(store, (state) => state.shotByShot);
  const [dropped, setDropped] = useState<File[]>([]);
  const importFiles = (files: File[]) => {
    setDropped(files);
    store.setState({ dialog: "import" });
  };
  const close = () => {
    setDropped([]);
    store.setState({ dialog: null });
  };

  return (
    <WorkspaceContext value={workspace}>
      <Page project={project} title={video.name} tools={<Tools {...workspace} />}>
        <main onClickCapture={releaseFocus} className="workspace" data-shots={shotByShot}>
          <CastPanel project={project.id} cast={cast} inWorkspace />
          <div className="screen" data-shots={shotByShot}>
            <Stage />
            {shotByShot && <ShotBoard />}
            <Explained {...workspace} />
          </div>
          <SidePanel runs={<Runs {...workspace} />} />
          <Lanes title={TITLES[kind]} onFiles={importFiles} />
        </main>
      </Page>
      {dialog === "keys" && <KeysDialog onClose={close} />}
      {dialog === "import" && <ImportDialog dropped={dropped} onClose={close} />}
      {dialog === "run" && <NewRunDialog onClose={close} />}
      <ConflictDialog />
    </WorkspaceContext>
  );
}

// The shown run changes with every save, so each part that needs it asks for itself.
function Runs({ project }: Workspace) {
  return <RunPanel shown={useShownRun()} synthetic={project.synthetic} />;
}

function Explained({ store }: Workspace) {
  const explained = useReview((state) => state.explained);
  const allowed = useStore(store, (state) => state.predictionsShown);
  return explained && allowed && <Reasons {...explained} />;
}

function Lanes({ title, onFiles }: { title: string; onFiles: (files: File[]) => void }) {
  const extras = useStackedRows();
  return useMemo(() => <EditorPane {...{ title, extras, onFiles }} />, [title, extras, onFiles]);
}

function Tools({ editor, kind }: Workspace) {
  const fromPrediction = useStore(editor.store, ({ saved }) => saved?.fromPrediction);
  return (
    <>
      <TimelinePicker />
      <For least="reviewer">{kind === "earlier" && <DeleteTimeline kind={kind} />}</For>
      {fromPrediction && kind !== "correction" && (
        <span className="badge" title="Scores against this ground truth are not independent">
          Started from a run
        </span>
      )}
      <StandingTools />
      <SaveStatus />
      <ActionButton action={dialogs.keys} icon={Keyboard} />
    </>
  );
}

/** Someone else may give slots to a character that this page has not heard of. */
function useCastOfLanes({ editor, cast }: Workspace): void {
  const strangers = useStore(editor.store, ({ lanes }) =>
    [...lanes]
      .flatMap(([lane, items]) =>
        lane >= 0 && items.length && !cast.some(({ id }) => id === lane) ? lane : [],
      )
      .join(),
  );
  useEffect(() => {
    if (strangers) void reload("cast");
  }, [strangers]);
}
