import { Pencil } from "lucide-react";
import { useState } from "react";
import { reload } from "../api/cache";
import { api, body, byId } from "../api/client";
import type { Project } from "../api/types";
import { For } from "../team/roles";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { useWorkspace } from "../workspace/workspace";

export function Guideline() {
  const { project } = useWorkspace();
  const [editing, setEditing] = useState<Project | null>(null);
  return (
    <aside className="panel" aria-label="Guideline">
      <header>
        <h2>Guideline</h2>
        <For least="reviewer">
          <button className="button quiet" onClick={() => setEditing(project)}>
            <Pencil /> Edit
          </button>
        </For>
      </header>
      <div className="panel-body" tabIndex={0}>
        <p className="guideline">
          {project.guideline || "This project has no guideline. Write what counts as on screen."}
        </p>
        <h3>Tags for slots</h3>
        <p className="muted">{project.tags.join(", ") || "None"}</p>
      </div>
      {editing && <GuidelineDialog project={editing} onClose={() => setEditing(null)} />}
    </aside>
  );
}

function GuidelineDialog({ project, onClose }: { project: Project; onClose: () => void }) {
  const [known, setKnown] = useState(project.guideline);
  const save = async (field: (name: string) => string) => {
    const { guideline: current } = await body(api.GET("/api/projects/{id}/", byId(project.id)));
    if (current !== known) {
      setKnown(current);
      await reload("projects");
      throw new Error(
        "Someone has changed the guideline meanwhile. Theirs is in the panel now: save again to replace it.",
      );
    }
    const tags = field("tags")
      .split(/[,，、]/)
      .map((tag) => tag.trim())
      .filter(Boolean);
    await api.PATCH("/api/projects/{id}/", {
      ...byId(project.id),
      body: { guideline: field("guideline"), tags },
    });
    await reload("projects");
  };
  return (
    <Dialog
      title="Edit the guideline"
      description="Everyone who marks this project's videos sees it."
      wide
      onClose={onClose}
    >
      <Form submit="Save" onSubmit={save} onDone={onClose} onCancel={onClose}>
        <label className="field">
          What counts as on screen
          <textarea name="guideline" rows={14} defaultValue={project.guideline} />
        </label>
        <label className="field">
          Tags for slots, with commas between them
          <input name="tags" defaultValue={project.tags.join(", ")} autoComplete="off" />
        </label>
      </Form>
    </Dialog>
  );
}
