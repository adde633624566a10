import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Eye, RotateCcw } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import { api, body, byId } from "../api/client";
import { describeSpan, laneName } from "../editing/describe";
import { moment } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { Pager } from "../ui/Pager";
import { Awaiting } from "../ui/status";
import { say, useWorkspace } from "../workspace/workspace";

const PAGE = 30;

export function History() {
  const workspace = useWorkspace();
  const { cast, editor, player } = workspace;
  const id = editor.timeline;
  const latest = useStore(editor.store, ({ saved }) => saved?.version ?? 0);
  const locked = useStore(editor.store, (state) => state.locked);
  const [page, setPage] = useState(0);
  const history = useQuery({
    queryKey: ["history", id, page, latest],
    queryFn: () =>
      body(
        api.GET("/api/timelines/{id}/history/", {
          params: { path: { id }, query: { page: page + 1, page_size: PAGE } },
        }),
      ),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const restore = useMutation({
    mutationFn: (version: number) =>
      editor.delegate(`Restore version ${version}`, () =>
        body(api.POST("/api/timelines/{id}/restore/", { ...byId(id), body: { version } })),
      ),
    onSuccess: (_, version) => say(workspace, `Restored version ${version}. Undo takes that back.`),
  });
  const restoring = (version: number) =>
    version < latest &&
    !locked && (
      <IconButton
        icon={RotateCcw}
        label={`Restore version ${version}`}
        disabled={restore.isPending}
        onClick={() => restore.mutate(version)}
      />
    );

  return (
    <aside className="panel" aria-label="History">
      <header>
        <h2>History</h2>
        <Pager page={page} pages={Math.ceil(latest / PAGE)} onTurn={setPage} />
      </header>
      <div className="panel-body">
        {!history.data && <Awaiting queries={[history]} />}
        {history.data && (
          <ol className="history">
            {history.data.results.map(
              ({ version, label, author, created_at, blind, characters, start, end }) => (
                <li key={version}>
                  <span className="version">{version}</span>
                  <button disabled={start === null} title="Go there" onClick={() => player.pause(start ?? 0)}>
                    <b>
                      {label || "Edit"} {!blind && <Eye role="img" aria-label="with a prediction in sight" />}
                    </b>
                    <span className="ellipsis">
                      {characters.map((each) => laneName(cast, each)).join(", ")}
                    </span>
                    {start !== null && end !== null && (
                      <small>{describeSpan({ start, end }, player.clock)}</small>
                    )}
                    <small className="ellipsis">
                      {[author, moment(created_at)].filter(Boolean).join(" · ")}
                    </small>
                  </button>
                  {restoring(version)}
                </li>
              ),
            )}
            {!history.data.next && (
              <li>
                <span className="version">0</span>
                <p className="muted">
                  {latest ? "Before any edit" : "Each edit will be listed here, and can be gone back to."}
                </p>
                {restoring(0)}
              </li>
            )}
          </ol>
        )}
      </div>
    </aside>
  );
}
