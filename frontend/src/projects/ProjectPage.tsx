import { useQuery } from "@tanstack/react-query";
import { Link, useSearch } from "wouter";
import { Page } from "../app/Page";
import { tabPath } from "../app/paths";
import { Guarded } from "../ui/Guarded";
import { Awaiting, NotFound } from "../ui/status";
import { projectQuery } from "./api";
import { TABS } from "./tabs";

export function ProjectPage({ id, path }: { id: number; path: string }) {
  const project = useQuery(projectQuery(id));
  const query = [...new URLSearchParams(useSearch())];
  const kept = (names: string[] = []) => {
    const text = String(new URLSearchParams(query.filter(([name]) => names.includes(name))));
    return text && `?${text}`;
  };
  const tab = TABS.find((each) => each.path === path);
  if (!tab || !project.data)
    return <Page project={project.data}>{tab ? <Awaiting queries={[project]} /> : <NotFound />}</Page>;
  return (
    <Page project={project.data} title={path ? tab.title : undefined}>
      <div className="with-tabs">
        <nav className="project-tabs" aria-label="Project">
          {TABS.map((each) => (
            <Link
              key={each.path}
              href={tabPath(id, each.path) + kept(each.keeps)}
              aria-current={each === tab ? "page" : undefined}
            >
              <each.icon /> {each.title}
            </Link>
          ))}
        </nav>
        <Guarded key={path}>
          <tab.Content project={id} />
        </Guarded>
      </div>
    </Page>
  );
}
