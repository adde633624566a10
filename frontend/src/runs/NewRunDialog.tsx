import "./newRun.css";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Method } from "../api/types";
import { hasFace } from "../cast/state";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { count } from "../ui/format";
import { Awaiting } from "../ui/status";
import { useWorkspace } from "../workspace/workspace";
import { methodsQuery, startRun } from "./api";
import { QueryFields, readQuery } from "./QueryFields";
import { readSettings, SettingFields } from "./SettingFields";
import { showRun } from "./useShownRun";

export function NewRunDialog({ onClose }: { onClose: () => void }) {
  const { video, cast } = useWorkspace();
  const methods = useQuery(methodsQuery);
  const [picked, setPicked] = useState<string>();
  const [draws, setDraws] = useState(true);
  const method = methods.data?.find((each) => (picked ? each.name === picked : each.default));
  const drawing = draws && Boolean(method?.takes_query);

  return (
    <Dialog
      title="New run"
      description="Finds when each character is on screen, from their faces."
      wide
      onClose={onClose}
    >
      {methods.data && method ? (
        <Form
          submit="Start"
          disabled={!drawing && !cast.some(hasFace)}
          onSubmit={async (field) => {
            const settings = readSettings(method, field);
            const query = drawing ? await readQuery(video, field) : null;
            showRun((await startRun({ video: video.id, method: method.name, query, ...settings })).id);
          }}
          onDone={onClose}
          onCancel={onClose}
        >
          <div className="new-run">
            <Methods methods={methods.data} picked={method} onPick={setPicked} />
            <div className="run-settings">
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
              {drawing && <QueryFields />}
              <SettingFields method={method} />
              {!drawing && <CastWarnings />}
            </div>
          </div>
        </Form>
      ) : (
        <Awaiting queries={[methods]} />
      )}
    </Dialog>
  );
}

export function Methods(props: { methods: Method[]; picked: Method; onPick: (name: string) => void }) {
  return (
    <div className="methods" role="radiogroup" aria-label="Method">
      {props.methods.map(({ name, label, summary }) => (
        <label key={name}>
          <input
            type="radio"
            name="method"
            checked={name === props.picked.name}
            autoFocus={name === props.picked.name}
            onChange={() => props.onPick(name)}
          />
          <b>{label}</b>
          <small>{summary}</small>
        </label>
      ))}
    </div>
  );
}

function CastWarnings() {
  const { cast } = useWorkspace();
  const faceless = cast.filter((character) => !hasFace(character));
  const unsettled = cast.flatMap(({ faces }) => faces).filter(({ state }) => state !== "ready").length;
  const nobody = faceless.length === cast.length;
  return (
    <>
      {(nobody || faceless.length > 0) && (
        <p className="note" data-warning>
          {nobody
            ? "There is nobody to look for yet. Name the cast first, or give a character a face."
            : `No face yet, so they won't be found: ${faceless.map(({ name }) => name).join(", ")}.`}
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
