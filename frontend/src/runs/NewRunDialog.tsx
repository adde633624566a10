import { useState } from "react";
import type { Method } from "../api/types";
import { Portrait } from "../cast/Portrait";
import { hasFace, openNaming } from "../cast/state";
import { Dialog } from "../ui/Dialog";
import { count } from "../ui/format";
import { useWorkspace } from "../workspace/workspace";
import { startRun } from "./api";
import { MethodForm } from "./MethodForm";
import { QueryFields, readQuery } from "./QueryFields";
import { SettingFields } from "./SettingFields";
import { showRun } from "./useShownRun";

export function NewRunDialog({ onClose }: { onClose: () => void }) {
  const { video, cast } = useWorkspace();
  const [draws, setDraws] = useState(true);
  const drawing = (method: Method) => draws && method.takes_query;

  return (
    <Dialog
      title="New run"
      description="Finds when each character is on screen, from their faces."
      wide
      onClose={onClose}
    >
      <MethodForm
        canStart={(method) => drawing(method) || cast.some(hasFace)}
        onStart={async (method, settings, field) => {
          const query = drawing(method) ? await readQuery(video, field) : null;
          showRun((await startRun({ ...settings, video: video.id, query })).id);
          onClose();
        }}
        onCancel={onClose}
      >
        {(method) => (
          <>
            {method.takes_query && (
              <div className="query-source" role="radiogroup" aria-label="Whom to look for">
                {[true, false].map((own) => (
                  <label key={String(own)}>
                    <input
                      type="radio"
                      name="source"
                      checked={draws === own}
                      onChange={() => setDraws(own)}
                    />
                    {own ? "One face that I draw" : "The cast, by their pictures"}
                  </label>
                ))}
              </div>
            )}
            {drawing(method) ? <QueryFields /> : <Sought onLeave={onClose} />}
            <SettingFields method={method} />
          </>
        )}
      </MethodForm>
    </Dialog>
  );
}

/** Whom the run will look for, and whom it can't. */
function Sought({ onLeave }: { onLeave: () => void }) {
  const { cast } = useWorkspace();
  const sought = cast.filter(hasFace);
  const faceless = cast.filter((character) => !hasFace(character));
  const unsettled = cast.flatMap(({ faces }) => faces).filter(({ state }) => state !== "ready").length;
  const name = () => {
    onLeave();
    openNaming();
  };
  return (
    <>
      {sought.length ? (
        <section className="sought" aria-label="Looks for">
          <b>Looks for {count(sought.length, "character")}</b>
          <ul tabIndex={0}>
            {sought.map((character) => (
              <li key={character.id}>
                <Portrait character={character} />
                <span className="ellipsis">{character.name}</span>
                <small>
                  {count(character.faces.filter(({ state }) => state === "ready").length, "face")}
                </small>
              </li>
            ))}
          </ul>
        </section>
      ) : (
        <p className="note" data-warning>
          There is nobody to look for yet.{" "}
          <button type="button" className="link" onClick={name}>
            Name the cast
          </button>{" "}
          first, or give a character a face.
        </p>
      )}
      {sought.length > 0 && faceless.length > 0 && (
        <p className="note" data-warning>
          No face yet, so they won't be found: {faceless.map(({ name }) => name).join(", ")}.
        </p>
      )}
      {unsettled > 0 && (
        <p className="note" data-warning>
          This run may leave out {count(unsettled, "picture")} whose face has not been found yet.
        </p>
      )}
    </>
  );
}
