import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { SHOWN_INLINE } from "../api/cache";
import type { Character, Face } from "../api/types";
import { JobProgress } from "../jobs/JobProgress";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/status";
import { flagsOf } from "./flags";
import { changeCharacter, deleteFace, settleFace } from "./api";
import { type Box, BoxPicker, rectangle } from "./BoxPicker";
import { tinted } from "./palette";
import { closeFace, useCastState } from "./state";

/** Shows the face that the user opened, or else the first newly added one that needs their help. */
export function FaceDialog({ cast }: { cast: Character[] }) {
  const { opened, added } = useCastState();
  const faces = cast.flatMap((character) => character.faces.map((face) => ({ character, face })));
  const shown =
    faces.find(({ face }) => face.id === opened) ??
    faces.find(({ face }) => added.includes(face.id) && face.state !== "checking" && face.state !== "ready");
  return shown ? <FacePrompt key={shown.face.id} {...shown} cast={cast} /> : null;
}

function FacePrompt({ character, face, cast }: { character: Character; face: Face; cast: Character[] }) {
  const close = () => closeFace(face.id);
  const { mutate, error } = useMutation({
    mutationFn: (box: Box | null) => (box ? settleFace(face.id, box) : deleteFace(face.id)),
    onSuccess: close,
    meta: SHOWN_INLINE,
  });
  const portray = useMutation({
    mutationFn: () => changeCharacter(character.id, { portrait: face.id }),
    onSuccess: close,
  });
  const { name } = character;
  const [title, advice] = {
    checking: ["Looking for the face", "This takes longest the first time, while the models load."],
    ready: [`A face of ${name}`, "If the box is wrong, draw a new one."],
    none: ["No face found", `Draw a box around the face of ${name}, or remove the picture.`],
    several: [
      `Which face is ${name}?`,
      "There are several faces. Pick the right one, or draw a box around it.",
    ],
    failed: ["This picture could not be used", "Remove it, or choose another face."],
  }[face.state] as [string, string];
  const { picture_url: url, width, height } = face;
  // A box drawn on the video comes back as the one candidate when the detector sees no face in it.
  const [drawn] = face.candidates;
  // An uploaded picture may be a tight crop. What lies around a missed click is no face.
  const whole = face.frame === null && width && height ? [0, 0, width, height] : undefined;
  const insisted = face.state === "none" ? (drawn ?? whole) : undefined;

  return (
    <Dialog
      title={title}
      description={`${face.name} · ${advice}`}
      interrupts
      wide={url !== null}
      onClose={close}
    >
      {url && width && height && (
        <div className="face-picture" style={tinted(character)}>
          <img src={url} alt="" />
          <BoxPicker width={width} height={height} label={face.name} onDraw={mutate}>
            {face.box && <rect className="found" {...rectangle(face.box)} />}
            {(face.candidates.length > 1 || face.state === "none") &&
              face.candidates.map((box, index) => (
                <rect
                  key={index}
                  className="candidate"
                  role="button"
                  aria-label={`Face ${index + 1}`}
                  tabIndex={0}
                  onClick={() => mutate(box)}
                  onKeyDown={({ key }) => {
                    if (key === "Enter" || key === " ") mutate(box);
                  }}
                  {...rectangle(box)}
                />
              ))}
          </BoxPicker>
        </div>
      )}
      {face.state === "checking" && <JobProgress job={face.job} />}
      {face.state === "failed" && <Problem>{face.job.error || "Its check was cancelled."}</Problem>}
      {flagsOf(face, cast).map(({ label, advice }) => (
        <p key={label} className="note" data-warning>
          <b>{label}.</b> {advice}
        </p>
      ))}
      {error && <Problem>{error.message}</Problem>}
      <footer>
        <button className="button" onClick={() => mutate(null)}>
          <Trash2 /> Remove picture
        </button>
        {face.portrait_url && face.portrait_url !== character.portrait_url && (
          <button className="button" onClick={() => portray.mutate()}>
            Use as portrait
          </button>
        )}
        {insisted && (
          <button className="button" onClick={() => mutate(insisted)}>
            {drawn ? "Use my box anyway" : "The whole picture is the face"}
          </button>
        )}
        <button className="button" onClick={close}>
          {face.state === "none" || face.state === "several" ? "Decide later" : "Done"}
        </button>
      </footer>
    </Dialog>
  );
}
