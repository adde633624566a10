import "./importing.css";
import { useMutation, useQuery } from "@tanstack/react-query";
import { FileSpreadsheet, FolderOpen } from "lucide-react";
import { useEffect, useState } from "react";
import { useStore } from "zustand";
import { cache, reload, SHOWN_INLINE } from "../api/cache";
import { api, body, byId, multipart } from "../api/client";
import { castQuery } from "../cast/api";
import { DONE, laneOf, UNSURE } from "../editing/lanes";
import { Dialog } from "../ui/Dialog";
import { FileButton, useFileDrop } from "../ui/files";
import { Form } from "../ui/Form";
import { count } from "../ui/format";
import { Problem } from "../ui/status";
import { useWorkspace, type Workspace } from "../workspace/workspace";
import { COVERAGE, type Plan, planImport } from "./plan";

async function importSlots({ editor }: Workspace, { tables, extras }: Plan): Promise<void> {
  const files = [...tables.map(({ file }) => file), ...extras];
  const form = multipart([
    ...files.map((file): [string, File] => ["files", file]),
    ["characters", JSON.stringify(Object.fromEntries(tables.map(({ id, character }) => [id, character])))],
  ]);
  await editor.delegate("Import", () =>
    body(api.POST("/api/timelines/{id}/import/", { ...byId(editor.timeline), ...form })),
  );
  await reload("cast");
}

export function ImportDialog({ dropped, onClose }: { dropped: File[]; onClose: () => void }) {
  const { cast, project } = useWorkspace();
  const {
    mutate: choose,
    data: plan,
    error,
  } = useMutation({
    mutationFn: async (files: File[]) => planImport(files, cast, await cache.query(castQuery(project.id))),
    meta: SHOWN_INLINE,
  });
  const drop = useFileDrop(choose);
  useEffect(() => {
    if (dropped.length) choose(dropped);
  }, [dropped, choose]);

  return (
    <Dialog
      title="Import ground truth"
      description={
        plan
          ? "Check whose lane each file fills. Other lanes stay as they are, and Undo brings back what is replaced."
          : "From a CFIV time_slot folder, which holds one table for each character. For a download from here, take the whole unzipped folder, so that lanes go by name."
      }
      onClose={onClose}
    >
      {plan ? (
        <PlanForm proposed={plan} onClose={onClose} />
      ) : (
        <div className="drop-zone import-drop" {...drop}>
          <p>Drop the folder here</p>
          <div>
            <FileButton className="button primary" folder onFiles={choose}>
              <FolderOpen /> Choose a folder
            </FileButton>
            <FileButton className="button" accept=".csv,.json" onFiles={choose}>
              <FileSpreadsheet /> Choose files
            </FileButton>
          </div>
        </div>
      )}
      {error && <Problem>{error.message}</Problem>}
    </Dialog>
  );
}

function PlanForm({ proposed, onClose }: { proposed: Plan; onClose: () => void }) {
  const workspace = useWorkspace();
  const lanes = useStore(workspace.editor.store, (state) => state.lanes);
  const everyone = useQuery(castQuery(workspace.project.id)).data ?? workspace.cast;
  const marked = laneOf(lanes, DONE).length + laneOf(lanes, UNSURE).length > 0;
  const partial = proposed.extras.some(({ name }) => name === COVERAGE);
  const [tables, setTables] = useState(proposed.tables);
  const assign = (id: number, character: number | null) =>
    setTables(tables.map((table) => (table.id === id ? { ...table, character } : table)));
  const doubled = everyone.find(({ id }) => tables.filter(({ character }) => character === id).length > 1);

  return (
    <Form
      submit={`Import ${count(tables.length, "file")}`}
      disabled={doubled !== undefined}
      onSubmit={() => importSlots(workspace, { ...proposed, tables })}
      onDone={onClose}
      onCancel={onClose}
    >
      <table className="import-plan">
        <thead>
          <tr>
            <th>File</th>
            <th>Goes to</th>
            <th>Replaces</th>
          </tr>
        </thead>
        <tbody>
          {tables.map(({ id, file, name, character }, index) => {
            const replaced = character === null ? 0 : laneOf(lanes, character).length;
            return (
              <tr key={id}>
                <th scope="row">{file.name}</th>
                <td>
                  <select
                    aria-label={`Character for ${file.name}`}
                    autoFocus={index === 0}
                    value={character ?? ""}
                    onChange={({ target }) => assign(id, target.value ? Number(target.value) : null)}
                  >
                    {everyone.map((member) => (
                      <option key={member.id} value={member.id}>
                        {member.name}
                      </option>
                    ))}
                    <option value="">{name ? `New character: ${name}` : "A new character"}</option>
                  </select>
                </td>
                <td data-warning={replaced > 0}>{replaced ? count(replaced, "slot") : "Nothing"}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <p className="hint">
        {marked
          ? "What you have marked as done or unsure stays as it is."
          : partial
            ? `${COVERAGE} says which stretches are done.`
            : "The whole video will be marked as done."}
      </p>
      {doubled && <Problem>Two files go to {doubled.name}. Give each its own character.</Problem>}
    </Form>
  );
}
