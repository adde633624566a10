import { CircleAlert, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { ApiError } from "../api/errors";
import { percent } from "./format";

export function Spinner() {
  return <LoaderCircle className="spinner" />;
}

export function Problem({ children }: { children: ReactNode }) {
  return (
    <p className="problem" role="alert">
      <CircleAlert />
      <span>{children}</span>
    </p>
  );
}

/** `share` is null while there is nothing to measure yet. */
export function Progress({ label, share, detail }: { label: string; share: number | null; detail?: string }) {
  return (
    <div className="progress">
      <p>
        <span>{label}</span>
        {share !== null && <b>{percent(share)}</b>}
      </p>
      <div
        role="progressbar"
        aria-label={label}
        aria-valuenow={share === null ? undefined : Math.round(share * 100)}
      >
        <div style={share === null ? undefined : { width: `${share * 100}%` }} />
      </div>
      {detail && <small>{detail}</small>}
    </div>
  );
}

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}) {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function NotFound() {
  return (
    <Empty icon={CircleAlert} title="Nothing here">
      <p>It may have been deleted, or it belongs to a project that you are not a member of.</p>
      <Link className="button" href="/">
        Go to your projects
      </Link>
    </Empty>
  );
}

export function Loading() {
  return (
    <div className="empty loading" role="status">
      <Spinner />
      <p>Loading…</p>
    </div>
  );
}

/** Stands in for a view until its queries have data. */
export function Awaiting({
  queries,
}: {
  queries: { error: Error | null; refetch: () => Promise<unknown> }[];
}) {
  const error = queries.find((query) => query.error)?.error;
  if (!error) return <Loading />;
  if (error instanceof ApiError && error.status === 404) return <NotFound />;
  return (
    <Empty icon={CircleAlert} title="This didn't load">
      <p role="alert">{error.message}</p>
      <button className="button" onClick={() => queries.forEach((query) => void query.refetch())}>
        Try again
      </button>
    </Empty>
  );
}
