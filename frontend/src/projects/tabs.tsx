import {
  ChartBar,
  Film,
  FlaskConical,
  Grid3x3,
  ListChecks,
  type LucideIcon,
  Package,
  ClipboardList,
  Users,
  Search,
} from "lucide-react";
import type { ComponentType } from "react";
import { DatasetsTab } from "../datasets/DatasetsTab";
import { MethodsTab } from "../overview/MethodsTab";
import { ProgressTab } from "../overview/ProgressTab";
import { ScreenTimeTab } from "../overview/ScreenTimeTab";
import { SearchTab } from "../overview/search/SearchTab";
import { TogetherTab } from "../overview/TogetherTab";
import { AssignmentsTab } from "../team/AssignmentsTab";
import { TeamTab } from "../team/TeamTab";
import { VideosTab } from "./VideosTab";

interface Tab {
  path: string;
  title: string;
  icon: LucideIcon;
  /** The parts of the address that it takes over from the tab before. */
  keeps?: string[];
  /** It fills the page below the tabs, and has the page's `main`. */
  Content: ComponentType<{ project: number }>;
}

const SCORES = ["predictions"];
const SCOPE = ["video", "rests_on"];

export const TABS: Tab[] = [
  { path: "", title: "Videos", icon: Film, Content: VideosTab },
  { path: "progress", title: "Progress", icon: ListChecks, keeps: SCORES, Content: ProgressTab },
  { path: "methods", title: "Methods", icon: FlaskConical, keeps: SCORES, Content: MethodsTab },
  { path: "screen-time", title: "Screen time", icon: ChartBar, keeps: SCOPE, Content: ScreenTimeTab },
  { path: "together", title: "Together", icon: Grid3x3, keeps: SCOPE, Content: TogetherTab },
  { path: "search", title: "Search", icon: Search, keeps: SCOPE, Content: SearchTab },
  { path: "datasets", title: "Datasets", icon: Package, Content: DatasetsTab },
  { path: "assignments", title: "Assignments", icon: ClipboardList, Content: AssignmentsTab },
  { path: "team", title: "Team", icon: Users, Content: TeamTab },
];
