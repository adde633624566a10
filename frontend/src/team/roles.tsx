import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useLocationProperty } from "wouter/use-browser-location";
import type { Project } from "../api/types";
import { projectQuery } from "../projects/api";
import type { Role } from "./types";

/** Each may do all that those before it may. */
export const ROLES: Record<Role, { title: string; does: string }> = {
  viewer: { title: "Viewer", does: "Watches, searches and downloads." },
  annotator: { title: "Annotator", does: "Marks videos, names the cast and submits." },
  reviewer: { title: "Reviewer", does: "Marks, adds videos, starts runs, assigns and approves." },
  owner: { title: "Owner", does: "Does everything, and manages the team and the bin." },
};

export function may(project: Pick<Project, "role"> | undefined, least: Role): boolean {
  const order = Object.keys(ROLES);
  return project !== undefined && order.indexOf(project.role) >= order.indexOf(least);
}

/** In the project whose page is open, which has loaded it. */
export function useMay(least: Role): boolean {
  const id = useLocationProperty(() => Number(/^\/projects\/(\d+)/.exec(location.pathname)?.[1]));
  return may(useQuery({ ...projectQuery(id), enabled: false }).data, least);
}

/** Shows its children to that role and those above it. */
export function For({ least, children }: { least: Role; children: ReactNode }) {
  return useMay(least) ? children : null;
}
