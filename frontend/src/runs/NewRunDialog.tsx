import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { hasFace } from "../cast/state";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { count } from "../ui/format";
import { Awaiting } from "../ui/status";
import { useWorkspace } from "../workspace/workspace";
import { methodsQuery, startRun } from "./api";
import { showRun } from "./useShownRun";

export function NewRunDialog({ onClose }: { onClose: () => void }) {
  const { video, cast } = useWorkspace();
  const methods = useQuery(methodsQuery);
  const [picked, setPicked] = useState<string>();
  const method = methods.data?.find((each) => (picked ? each.name === picked : each.default));
  const faceless = cast.filter((character) => !hasFace(character));
  const unsettled = cast.flatMap(({ faces }) => faces).filter(({ state }) => state !== "ready").length;
  const nobody = faceless.length === cast.length;

  return (
    <Dialog
      title="New run"
      description="Finds when each character is on screen, from their faces."
      onClose={onClose}
    >
      {method ? (
        <Form
          submit="Start"
          disabled={nobody}
          onSubmit={async (field) => {
            const stride = method.stride ? Number(field("stride")) : undefined;
            showRun((await startRun(video.id, method.name, stride)).id);
          }}
          onDone={onClose}
          onCancel={onClose}
        >
          <div className="methods" role="radiogroup" aria-label="Method">
            {methods.data?.map(({ name, label, summary }) => (
              <label key={name}>
                <input
                  type="radio"
                  name="method"
                  checked={name === method.name}
                  autoFocus={name === method.name}
                  onChange={() => setPicked(name)}
                />
                <b>{label}</b>
                <small>{summary}</small>
              </label>
            ))}
          </div>
          {method.stride && (
            <label className="stride">
              <b>Stride</b>
              <small>Looks at one frame in this many. Higher is faster; lower is more exact.</small>
              <input
                name="stride"
                type="number"
                min={1}
                max={method.stride.max}
                defaultValue={method.stride.default}
                required
              />
            </label>
          )}
          {(nobody || faceless.length > 0) && (
            <p className="note" data-warning>
              {nobody
                ? "Give at least one character a face first: pause the video and click it."
                : `No face yet, so they won't be found: ${faceless.map(({ name }) => name).join(", ")}.`}
            </p>
          )}
          {unsettled > 0 && (
            <p className="note" data-warning>
              This run may leave out {count(unsettled, "picture")} whose face has not been found yet.
            </p>
          )}
        </Form>
      ) : (
        <Awaiting queries={[methods]} />
      )}
    </Dialog>
  );
}
