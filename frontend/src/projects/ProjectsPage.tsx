import { useQuery } from "@tanstack/react-query";
import { Clapperboard, Plus } from "lucide-react";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import type { Project } from "../api/types";
import { Page } from "../app/Page";
import { projectPath, tabPath } from "../app/paths";
import { ImportButton } from "../datasets/ImportButton";
import { Queue } from "../team/Queue";
import { may } from "../team/roles";
import { Card } from "../ui/Card";
import { count } from "../ui/format";
import { ItemMenu } from "../ui/ItemMenu";
import { NamePrompt } from "../ui/prompts";
import { Awaiting, Empty } from "../ui/status";
import { awaitsImport, createProject, deleteProject, projectsQuery, renameProject } from "./api";
import { SyntheticBadge } from "./SyntheticBadge";

export function ProjectsPage() {
  const projects = useQuery(projectsQuery);
  const [creating, setCreating] = useState(false);
  const newProject = (
    <button className="button primary" onClick={() => setCreating(true)}>
      <Plus /> New project
    </button>
  );
  return (
    <Page>
      <main className="library">
        {!projects.data ? (
          <Awaiting queries={[projects]} />
        ) : projects.data.length ? (
          <>
            <Queue />
            <header>
              <h1>Projects</h1>
              <div className="library-tools">
                <ImportButton />
                {newProject}
              </div>
            </header>
            <ul className="cards">
              {projects.data.map((project) => (
                <ProjectCard key={project.id} project={project} />
              ))}
            </ul>
          </>
        ) : (
          <Empty icon={Clapperboard} title="Start with a project">
            <p>A project holds videos that share a cast, such as one film or a whole season.</p>
            {newProject}
            <ImportButton />
          </Empty>
        )}
      </main>
      {creating && (
        <NamePrompt
          title="New project"
          submit="Create"
          onSubmit={async (name) => navigate(projectPath((await createProject(name)).id))}
          onClose={() => setCreating(false)}
        />
      )}
    </Page>
  );
}

function ProjectCard({ project }: { project: Project }) {
  const videos = count(project.video_count, "video");
  const characters = count(project.character_count, "character");
  const importing = awaitsImport(project);
  return (
    <Card
      name={project.name}
      href={tabPath(project.id, importing ? "datasets" : "")}
      picture={
        <>
          {project.poster_url ? <img src={project.poster_url} alt="" loading="lazy" /> : <Clapperboard />}
          {project.synthetic && <SyntheticBadge />}
        </>
      }
      menu={
        may(project, "reviewer") && (
          <ItemMenu
            kind="project"
            name={project.name}
            loses={`Its ${videos} and ${characters} go with it, and so do all its ground truth and runs.`}
            onRename={(name) => renameProject(project.id, name)}
            onDelete={may(project, "owner") ? () => deleteProject(project.id) : undefined}
          />
        )
      }
    >
      {importing ? "Its import has not finished" : `${videos} · ${characters}`}
    </Card>
  );
}
