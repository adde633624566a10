import { ChevronRight, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { AccountMenu } from "../account/AccountMenu";
import type { Project } from "../api/types";
import { SyntheticBadge } from "../projects/SyntheticBadge";
import { IconButton } from "../ui/IconButton";
import logo from "../ui/logo.svg";
import { toggleTheme, useTheme } from "../ui/theme";
import { UploadsBadge } from "../uploads/UploadsBadge";
import { projectPath } from "./paths";

interface Props {
  title?: string;
  /** The project that the page is part of. Without a title, this is the project's own page. */
  project?: Project;
  /** A page between the project's and this one. */
  parent?: { title: string; path: string };
  tools?: ReactNode;
  children: ReactNode;
}

export function Page({ title, project, parent, tools, children }: Props) {
  const { theme } = useTheme();
  return (
    <div className="page">
      <title>{[title, project?.name, "ViCTer"].filter(Boolean).join(" · ")}</title>
      <header className="top-bar">
        <nav aria-label="Breadcrumbs">
          <Link href="/" className="brand" title="All projects">
            <img src={logo} alt="" /> ViCTer
          </Link>
          {project && (
            <>
              <ChevronRight />
              <Link
                href={projectPath(project.id)}
                className="ellipsis"
                aria-current={title ? undefined : "page"}
              >
                {project.name}
              </Link>
            </>
          )}
          {parent && (
            <>
              <ChevronRight />
              <Link href={parent.path} className="ellipsis">
                {parent.title}
              </Link>
            </>
          )}
          {title && (
            <>
              <ChevronRight />
              <span className="ellipsis" aria-current="page">
                {title}
              </span>
            </>
          )}
          {project?.synthetic && <SyntheticBadge />}
        </nav>
        <UploadsBadge />
        {tools}
        <IconButton
          icon={theme === "dark" ? Sun : Moon}
          label={theme === "dark" ? "Use the light theme" : "Use the dark theme"}
          onClick={toggleTheme}
        />
        <AccountMenu />
      </header>
      {children}
    </div>
  );
}
