/** The project that an import from the projects page goes into. It lasts only if something comes in. */

import { navigate } from "wouter/use-browser-location";
import { cache } from "../api/cache";
import { pathOf } from "../cast/pictureImport";
import { isUnfinished } from "../jobs/jobs";
import { awaitsImport, createProject, deleteProject, projectQuery, projectsQuery } from "../projects/api";
import { may } from "../team/roles";
import { importsQuery } from "./api";
import { isActive, useSending } from "./sending";
import { forgetFiles } from "./sentFiles";

/** That of the one folder or zip that holds everything. An archive brings its own. */
function nameFor(files: File[]): string {
  const [top, ...others] = new Set(files.map((file) => pathOf(file).split("/")[0]));
  return (!others.length && top?.replace(/\.zip$/i, "").trim()) || "Imported dataset";
}

/** A second attempt at the same files takes the first one's project. */
export async function projectFor(files: File[]): Promise<number> {
  const name = nameFor(files);
  for (const project of await cache.query(projectsQuery)) {
    if (project.name !== name || !awaitsImport(project) || !may(project, "owner")) continue;
    const imports = await cache.query(importsQuery(project.id));
    if (!isActive(useSending.getState()[project.id]) && !imports.some(({ job }) => isUnfinished(job)))
      return project.id;
  }
  return (await createProject(name, true)).id;
}

/** Call it when an import has been given up. */
export async function dropIfUnused(id: number): Promise<void> {
  const [project, imports] = await Promise.all([
    cache.query(projectQuery(id)),
    cache.query(importsQuery(id)),
  ]);
  if (!awaitsImport(project) || !may(project, "owner") || imports.length || useSending.getState()[id]) return;
  forgetFiles(id, true);
  navigate("/");
  await deleteProject(id);
}
