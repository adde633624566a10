import { queryOptions } from "@tanstack/react-query";
import { reload } from "../api/cache";
import { allPages, api, body, byId } from "../api/client";
import type { Move, Role } from "./types";

// No websocket tells of others' comments and assignments.
const refetchInterval = 15_000;

export const membersQuery = (project: number) =>
  queryOptions({
    queryKey: ["team", "members", project],
    queryFn: () => allPages((page) => api.GET("/api/members/", { params: { query: { project, ...page } } })),
  });

export const invitationsQuery = (project: number) =>
  queryOptions({
    queryKey: ["team", "invitations", project],
    queryFn: () =>
      allPages((page) => api.GET("/api/invitations/", { params: { query: { project, ...page } } })),
  });

export const assignmentsQuery = (of: { project: number } | { video: number }) =>
  queryOptions({
    queryKey: ["team", "assignments", of],
    queryFn: () =>
      allPages((page) => api.GET("/api/assignments/", { params: { query: { ...of, ...page } } })),
    refetchInterval,
  });

export const queueQuery = queryOptions({
  queryKey: ["team", "queue"],
  queryFn: () => allPages((query) => api.GET("/api/assignments/queue/", { params: { query } })),
  refetchInterval,
});

export const standingQuery = (timeline: number) =>
  queryOptions({
    queryKey: ["team", "standing", timeline],
    queryFn: () => body(api.GET("/api/timelines/{id}/standing/", byId(timeline))),
    refetchInterval,
  });

export const commentsQuery = (timeline: number) =>
  queryOptions({
    queryKey: ["team", "comments", timeline],
    queryFn: () =>
      allPages((page) => api.GET("/api/comments/", { params: { query: { timeline, ...page } } })),
    refetchInterval,
  });

/** `submitted` names the annotations that it is of, so that it follows them. */
export const agreementQuery = (video: number, submitted: string) =>
  queryOptions({
    queryKey: ["team", "agreement", video, submitted],
    queryFn: () => body(api.GET("/api/videos/{id}/agreement/", byId(video))),
  });

/** A change may also alter the user's role, or which timelines they see. */
async function changing<T>(request: Promise<T>): Promise<T> {
  try {
    return await request;
  } finally {
    await reload("team", "projects", "runs");
  }
}

const linkIn = async (answer: Promise<{ data?: { path: string } }>) =>
  location.origin + (await body(answer)).path;

export const invite = (project: number, role: Role, uses_left: number) =>
  changing(linkIn(api.POST("/api/invitations/", { body: { project, role, uses_left } })));
export const withdrawInvitation = (id: number) => changing(api.DELETE("/api/invitations/{id}/", byId(id)));
export const resetLink = (member: number) => linkIn(api.POST("/api/members/{id}/reset-link/", byId(member)));
export const setRole = (member: number, role: Role) =>
  changing(api.PATCH("/api/members/{id}/", { ...byId(member), body: { role } }));
export const removeMember = (member: number) => changing(api.DELETE("/api/members/{id}/", byId(member)));

export const assign = (videos: number[], annotators: number[]) =>
  changing(api.POST("/api/assignments/", { body: { videos, annotators } }));
export const unassign = (timeline: number) => changing(api.DELETE("/api/assignments/{id}/", byId(timeline)));
export const handOver = (timeline: number, move: Move, version: number, message: string) =>
  changing(
    api.POST("/api/timelines/{id}/standing/", { ...byId(timeline), body: { move, version, message } }),
  );

export const addComment = (timeline: number, frame: number, text: string) =>
  changing(api.POST("/api/comments/", { body: { timeline, frame, text } }));
export const resolveComment = (id: number, resolved: boolean) =>
  changing(api.PATCH("/api/comments/{id}/", { ...byId(id), body: { resolved } }));
export const deleteComment = (id: number) => changing(api.DELETE("/api/comments/{id}/", byId(id)));
