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
import { type ComponentType, lazy } from "react";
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
  {
    path: "progress",
    title: "Progress",
    icon: ListChecks,
    keeps: SCORES,
    Content: lazy(() => import("../overview/ProgressTab")),
  },
  {
    path: "methods",
    title: "Methods",
    icon: FlaskConical,
    keeps: SCORES,
    Content: lazy(() => import("../overview/MethodsTab")),
  },
  {
    path: "screen-time",
    title: "Screen time",
    icon: ChartBar,
    keeps: SCOPE,
    Content: lazy(() => import("../overview/ScreenTimeTab")),
  },
  {
    path: "together",
    title: "Together",
    icon: Grid3x3,
    keeps: SCOPE,
    Content: lazy(() => import("../overview/TogetherTab")),
  },
  {
    path: "search",
    title: "Search",
    icon: Search,
    keeps: SCOPE,
    Content: lazy(() => import("../overview/search/SearchTab")),
  },
  {
    path: "datasets",
    title: "Datasets",
    icon: Package,
    Content: lazy(() => import("../datasets/DatasetsTab")),
  },
  {
    path: "assignments",
    title: "Assignments",
    icon: ClipboardList,
    Content: lazy(() => import("../team/AssignmentsTab")),
  },
  { path: "team", title: "Team", icon: Users, Content: lazy(() => import("../team/TeamTab")) },
];
