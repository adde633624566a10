import { Link } from "wouter";
import { projectPath } from "../app/paths";
import { count, percent } from "../ui/format";
import { Spinner } from "../ui/status";
import { isActive, useUploads } from "./uploads";

/** Keeps uploads in sight on every page. */
export function UploadsBadge() {
  const { uploads } = useUploads();
  const active = uploads.filter(isActive);
  const first = active[0] ?? uploads.find((item) => item.state === "failed");
  if (!first) return null;
  const total = (field: "sent" | "size") => active.reduce((sum, item) => sum + item[field], 0);
  return (
    <Link href={projectPath(first.project)} className="status" data-warning={!active.length}>
      {active.length ? (
        <>
          <Spinner /> Uploading {count(active.length, "video")} ·{" "}
          {percent(total("sent") / (total("size") || 1))}
        </>
      ) : (
        "An upload failed"
      )}
    </Link>
  );
}
