import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { queueQuery } from "./api";
import { assignmentPath, describeProgress, reviewPath } from "./assignments";
import { StatusBadge } from "./StatusBadge";
import type { Assignment } from "./types";

/** What waits for the user, in one project or in all. Whoever works alone never sees it. */
export function Queue({ project }: { project?: number }) {
  const all = useQuery(queueQuery).data ?? [];
  const rows = all.filter((row) => project === undefined || row.project === project);
  const toReview = new Map<number, Assignment[]>();
  for (const row of rows)
    if (row.status === "submitted") toReview.set(row.video, [...(toReview.get(row.video) ?? []), row]);
  const toMark = rows.filter(({ status }) => status !== "submitted");
  return (
    <>
      <List
        title="Your queue"
        rows={toMark.map((row) => ({ row, href: assignmentPath(row), detail: describeProgress(row) }))}
      />
      <List
        title="Waiting for review"
        rows={[...toReview.values()].flatMap((group) =>
          group.slice(0, 1).map((row) => ({
            row,
            href: reviewPath(row),
            detail: group.flatMap(({ annotator }) => annotator?.username ?? []).join(", "),
          })),
        )}
      />
    </>
  );
}

function List({ title, rows }: { title: string; rows: { row: Assignment; href: string; detail: string }[] }) {
  if (!rows.length) return null;
  return (
    <section className="queue" aria-label={title}>
      <h2>
        {title} <span className="muted">{rows.length}</span>
      </h2>
      <ul>
        {rows.map(({ row, href, detail }) => (
          <li key={row.id}>
            <Link href={href}>
              <b className="ellipsis">{row.video_name}</b>
              <span className="ellipsis muted">{row.project_name}</span>
              <span className="ellipsis muted">{detail}</span>
              <StatusBadge status={row.status} />
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
