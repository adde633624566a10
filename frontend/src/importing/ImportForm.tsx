import { useMutation } from "@tanstack/react-query";
import { FileText } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import { SHOWN_INLINE } from "../api/cache";
import { DONE, laneOf, UNSURE } from "../editing/lanes";
import { Form } from "../ui/Form";
import { count } from "../ui/format";
import { Problem, Spinner } from "../ui/status";
import { useWorkspace } from "../workspace/workspace";
import { type Choice, importSlots, type Preview, previewImport, type Upload } from "./api";
import { LaneTable } from "./LaneTable";
import { type Maker, MakerField } from "./MakerField";
import { QuestionField } from "./QuestionField";

interface Props {
  files: File[];
  /** The preview before any question is answered. */
  first: Preview;
  onBack: () => void;
  onClose: () => void;
}

export function ImportForm({ files, first, onBack, onClose }: Props) {
  const { editor } = useWorkspace();
  const { preview, answers, answer, error, isPending } = useAnswers(files, first);
  const [chosen, setChosen] = useState(new Map<string, Choice>());
  const [done, setDone] = useState(true);
  const [maker, setMaker] = useState<Maker>("unstated");

  // After an answer that fails, what an earlier one found no longer holds.
  const lanes = (error ? [] : preview.lanes).map((lane) => {
    // A cast named from the video is in another order than a folder's numbers, so no guess is made unasked.
    const proposed = lane.by_place ? undefined : lane.character;
    return { ...lane, choice: chosen.has(lane.key) ? chosen.get(lane.key) : proposed };
  });
  const open = lanes.filter(({ choice }) => choice === undefined);
  const numbered = lanes.filter((lane) => lane.by_place);
  const takeInOrder = () =>
    setChosen(new Map([...chosen, ...numbered.map(({ key, character }) => [key, character] as const)]));
  const taken = lanes.filter(({ choice }) => choice !== "skip");
  const slots = taken.reduce((sum, lane) => sum + lane.slots, 0);
  const characters = Object.fromEntries(lanes.map(({ key, choice }) => [key, choice ?? null]));

  return (
    <Form
      submit={taken.length ? `Import ${count(slots, "slot")}` : "Import"}
      disabled={!taken.length || open.length > 0 || isPending}
      onSubmit={() => importSlots(editor, { files, answers }, { characters, done, made_by: maker })}
      onDone={onClose}
      onCancel={onClose}
    >
      <p className="import-source">
        {isPending ? <Spinner /> : <FileText />}
        <b>{files.length > 1 ? count(files.length, "file") : files[0]?.name}</b>
        <span className="badge">{preview.format.title}</span>
        <button type="button" className="link" onClick={onBack}>
          Choose another
        </button>
      </p>
      {preview.questions.map((question) => (
        <QuestionField
          key={question.key}
          question={question}
          answer={answers[question.key]}
          onAnswer={(given) => answer(question.key, given)}
        />
      ))}
      {error && <Problem>{error.message}</Problem>}
      {lanes.length > 0 && (
        <>
          {numbered.length > 0 && (
            <p className="note">
              The tables have numbers, but no names. Say whose each is, or{" "}
              <button type="button" className="link" onClick={takeInOrder}>
                take them in the cast's order
              </button>
              .
            </p>
          )}
          <LaneTable lanes={lanes} onChoose={(key, choice) => setChosen(new Map(chosen).set(key, choice))} />
          {preview.skipped.length > 0 && (
            <section className="note import-skipped" aria-label="Skipped">
              <b>Skipped</b>
              <ul>
                {preview.skipped.map((what) => (
                  <li key={what}>{what}</li>
                ))}
              </ul>
            </section>
          )}
          {preview.from_prediction && (
            <p className="note" data-warning>
              A model had a part in these slots, so this timeline will be marked as started from a run, even
              after an undo.
            </p>
          )}
          {!preview.states_maker && (
            <MakerField label="Who made these slots" value={maker} onChange={setMaker} />
          )}
          <Coverage stated={preview.states_coverage} done={done} onChange={setDone} />
        </>
      )}
    </Form>
  );
}

/** Each answer brings a new preview, which may hold a further question. */
function useAnswers(files: File[], first: Preview) {
  const { editor } = useWorkspace();
  const [preview, setPreview] = useState(first);
  const { mutate, variables, error, isPending } = useMutation({
    mutationFn: (answers: Upload["answers"]) => previewImport(editor.timeline, { files, answers }),
    meta: SHOWN_INLINE,
  });
  const answers = variables ?? {};
  const answer = (key: string, given: string) => {
    // Later questions depend on this one.
    const keys = preview.questions.map((question) => question.key);
    const earlier = Object.entries(answers).filter(([each]) => keys.indexOf(each) < keys.indexOf(key));
    mutate({ ...Object.fromEntries(earlier), [key]: given }, { onSuccess: setPreview });
  };
  return { preview, answers, answer, error, isPending };
}

function Coverage(props: { stated: boolean; done: boolean; onChange: (done: boolean) => void }) {
  const marked = useStore(
    useWorkspace().editor.store,
    ({ lanes }) => laneOf(lanes, DONE).length + laneOf(lanes, UNSURE).length > 0,
  );
  if (props.stated) return <p className="hint">The file says which stretches are done or unsure.</p>;
  if (marked) return <p className="hint">What you have marked as done or unsure stays as it is.</p>;
  return (
    <label className="import-choice">
      <input type="checkbox" checked={props.done} onChange={({ target }) => props.onChange(target.checked)} />
      It covers the whole video: mark that as done
    </label>
  );
}
