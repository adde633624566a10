import "./panels.css";
import {
  BookOpen,
  Diff,
  Eye,
  EyeOff,
  History as HistoryIcon,
  List,
  MessageSquare,
  PencilLine,
  ScanFace,
} from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { ActionButton } from "../actions/ActionButton";
import { predictions } from "../actions/table";
import { panels } from "../actions/view";
import { ComparePanel } from "../review/ComparePanel";
import { CorrectPanel } from "../review/CorrectPanel";
import { TeamPanel } from "../team/TeamPanel";
import { Guarded } from "../ui/Guarded";
import { PANELS, useWorkspace } from "../workspace/workspace";
import { Guideline } from "./Guideline";
import { History } from "./History";
import { SlotList } from "./SlotList";

const ICONS = {
  runs: ScanFace,
  compare: Diff,
  correct: PencilLine,
  team: MessageSquare,
  slots: List,
  history: HistoryIcon,
  guideline: BookOpen,
};

/** One panel at a time, or none, which leaves the room to the picture. */
export function SidePanel({ runs }: { runs: ReactNode }) {
  const { store } = useWorkspace();
  const panel = useStore(store, (state) => state.panel);
  const shown = useStore(store, (state) => state.predictionsShown);
  return (
    <div className="side">
      <Guarded page={panel ?? ""} frame={(standIn) => <div className="panel">{standIn}</div>}>
        {panel &&
          {
            runs,
            compare: <ComparePanel />,
            correct: <CorrectPanel />,
            team: <TeamPanel />,
            slots: <SlotList />,
            history: <History />,
            guideline: <Guideline />,
          }[panel]}
      </Guarded>
      <nav className="rail" aria-label="Panels">
        {PANELS.map((each) => (
          <ActionButton key={each} action={panels[each]} icon={ICONS[each]} pressed={each === panel} />
        ))}
        <ActionButton action={predictions} icon={shown ? Eye : EyeOff} pressed={shown} />
      </nav>
    </div>
  );
}
