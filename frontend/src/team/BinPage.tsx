import "./team.css";
import { useMutation, useQuery } from "@tanstack/react-query";
import { RotateCcw, Trash2 } from "lucide-react";
import { useState } from "react";
import { reload } from "../api/cache";
import { allPages, api, byId } from "../api/client";
import { Page } from "../app/Page";
import { count, moment } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { Confirm } from "../ui/prompts";
import { Report, Table } from "../ui/Report";
import { Awaiting, Empty } from "../ui/status";

async function readBin() {
  const [projects, videos] = await Promise.all([
    allPages((query) => api.GET("/api/bin/projects/", { params: { query } })),
    allPages((query) => api.GET("/api/bin/videos/", { params: { query } })),
  ]);
  return [
    ...projects.map((row) => ({ ...row, kind: "projects" as const, what: "Project" })),
    ...videos.map((row) => ({ ...row, kind: "videos" as const, what: `Video in ${row.project_name}` })),
  ];
}

type Binned = Awaited<ReturnType<typeof readBin>>[number];

async function restore({ kind, id }: Binned): Promise<void> {
  await api.POST(`/api/bin/${kind}/{id}/restore/`, byId(id));
  await reload("team", "projects");
}

/** One by one, so that nothing goes that the user has not seen listed. */
async function erase(rows: Binned[]): Promise<void> {
  try {
    for (const { kind, id } of rows) await api.DELETE(`/api/bin/${kind}/{id}/`, byId(id));
  } finally {
    await reload("team");
  }
}

export default function BinPage() {
  const bin = useQuery({ queryKey: ["team", "bin"], queryFn: readBin });
  return (
    <Page title="Bin">
      {!bin.data ? (
        <Awaiting queries={[bin]} />
      ) : bin.data.length ? (
        <Contents rows={bin.data} />
      ) : (
        <main>
          <Empty icon={Trash2} title="The bin is empty">
            <p>What is deleted from the projects that you own waits here, until you restore or erase it.</p>
          </Empty>
        </main>
      )}
    </Page>
  );
}

function Contents({ rows }: { rows: Binned[] }) {
  const [doomed, setDoomed] = useState<Binned[]>([]);
  const restoring = useMutation({ mutationFn: restore });
  const close = () => setDoomed([]);
  const empty = (
    <button className="button" onClick={() => setDoomed(rows)}>
      <Trash2 /> Empty the bin
    </button>
  );
  return (
    <Report
      title="Bin"
      about="Nothing here counts anywhere, but it stays on the server's disk until you erase it."
      tools={empty}
    >
      <Table label="Bin">
        <thead>
          <tr>
            <th className="words">Name</th>
            <th className="words">What</th>
            <th className="words">Deleted</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.kind + String(row.id)}>
              <th scope="row" className="words" title={row.name}>
                {row.name}
              </th>
              <td className="words">{row.what}</td>
              <td className="words">{row.binned_at && moment(row.binned_at)}</td>
              <td>
                <button
                  className="button quiet"
                  disabled={restoring.isPending}
                  onClick={() => restoring.mutate(row)}
                >
                  <RotateCcw /> Restore
                </button>
                <IconButton icon={Trash2} label={`Erase ${row.name}`} onClick={() => setDoomed([row])} />
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      {doomed.length > 0 && (
        <Confirm
          title={`Erase ${doomed.length > 1 ? count(doomed.length, "item") : `“${doomed[0]?.name}”`} for good?`}
          description="This removes the footage, its ground truth and runs, the faces cut from it, what was learnt from them, and every dataset version, reel and archive that holds any of it. It can't be undone."
          submit="Erase"
          danger
          onConfirm={() => erase(doomed)}
          onClose={close}
        />
      )}
    </Report>
  );
}
