import { useMutation } from "@tanstack/react-query";
import { MessageCircleQuestionMark } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { type Action, describeKey } from "../actions/action";
import type { Character } from "../api/types";
import { tinted } from "../cast/palette";
import { choose } from "../cast/state";
import { describeSpan } from "../editing/describe";
import { isUnfinished } from "../jobs/jobs";
import { Problem, Progress } from "../ui/status";
import { useWorkspace } from "../workspace/workspace";
import { bringIntoView, reviewing } from "./actions";
import { prepareCorrection } from "./api";
import { keyOf, useReview } from "./state";
import type { Correction, Question } from "./types";

const MOST_PICTURES = 3;

/** `outdated` is true while the timeline has changed since `correction` was fetched. */
export function Questions({ correction, outdated }: { correction: Correction; outdated: boolean }) {
  const { cast } = useWorkspace();
  const { asking, skipped, answering } = useReview();
  const { id, job, questions } = correction;
  const again = useMutation({ mutationFn: () => prepareCorrection(id) });
  useEffect(() => () => useReview.setState({ asking: false }), []);

  const question = questions.find((each) => !skipped.includes(keyOf(each)));
  const character = cast.find((each) => each.id === question?.character);
  const waiting = !job || isUnfinished(job);
  if (!waiting && job.state !== "done") {
    return (
      <>
        <Problem>{job.error || "Choosing questions was cancelled."}</Problem>
        <button className="button" onClick={() => again.mutate()}>
          Try again
        </button>
      </>
    );
  }
  if (!asking) {
    return (
      <button className="button primary" onClick={() => useReview.setState({ asking: true })}>
        <MessageCircleQuestionMark /> Ask me questions
      </button>
    );
  }
  return (
    <section className="question" aria-label="Question" style={character && tinted(character)}>
      {question && character ? (
        <Asked key={keyOf(question)} {...{ question, character }} open={!outdated && !answering} />
      ) : waiting ? (
        <Progress label="Choosing the next question" share={null} />
      ) : (
        <p>That was the last question. Watch the video through, then promote the correction.</p>
      )}
      <Reply action={reviewing.stop} className="button quiet">
        Stop
      </Reply>
    </section>
  );
}

function Asked({ question, character, open }: { question: Question; character: Character; open: boolean }) {
  const workspace = useWorkspace();
  const show = useEffectEvent(() => {
    choose(character.id);
    workspace.player.loop(question);
    bringIntoView(workspace, question);
  });
  useEffect(() => show(), []);
  useEffect(() => {
    useReview.setState({ question: open ? question : null });
    return () => useReview.setState({ question: null });
  }, [question, open]);
  const pictures = character.faces.flatMap((face) => face.portrait_url ?? []).slice(0, MOST_PICTURES);
  return (
    <>
      <h3 aria-live="polite">Is {character.name} on screen?</h3>
      <div className="pictures">
        {pictures.map((url) => (
          <img key={url} src={url} alt={character.name} />
        ))}
      </div>
      <p className="hint">
        For most of{" "}
        <button className="link" title="Loop it again" onClick={() => workspace.player.loop(question)}>
          {describeSpan(question, workspace.player.clock)}
        </button>
        {question.track !== null && ", in the thick white box or anywhere else"}.
      </p>
      <div className="replies">
        <Reply action={reviewing.yes} disabled={!open}>
          Yes
        </Reply>
        <Reply action={reviewing.no} disabled={!open}>
          No
        </Reply>
        <Reply action={reviewing.skip} disabled={!open}>
          Skip
        </Reply>
      </div>
    </>
  );
}

function Reply({ action, children, ...button }: { action: Action } & React.ComponentProps<"button">) {
  const workspace = useWorkspace();
  const [key = ""] = action.keys;
  return (
    <button className="button" aria-keyshortcuts={key} onClick={() => action.run(workspace, key)} {...button}>
      {children} <kbd aria-hidden>{describeKey(key)}</kbd>
    </button>
  );
}
