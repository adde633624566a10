import { useMutation, useQuery } from "@tanstack/react-query";
import { Check, Pin, Trash2 } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import { sessionQuery } from "../account/api";
import { goTo } from "../review/actions";
import { timecode } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { Problem } from "../ui/status";
import { useWorkspace } from "../workspace/workspace";
import { addComment, commentsQuery, deleteComment, resolveComment } from "./api";
import { For, may } from "./roles";
import type { Comment } from "./types";

export function Comments() {
  const { data: comments, error } = useQuery(commentsQuery(useWorkspace().editor.timeline));
  return (
    <section aria-label="Comments">
      <h3>Comments</h3>
      <For least="annotator">
        <NewComment />
      </For>
      {error && !comments && <Problem>{error.message}</Problem>}
      {comments?.length === 0 && <p className="hint">None yet. Each is pinned to a frame.</p>}
      <ol className="comments">
        {comments?.map((comment) => (
          <Row key={comment.id} {...comment} />
        ))}
      </ol>
    </section>
  );
}

function NewComment() {
  const { editor, player } = useWorkspace();
  const frame = useStore(player.store, (state) => state.frame);
  const [text, setText] = useState("");
  const add = useMutation({
    mutationFn: () => addComment(editor.timeline, frame, text),
    onSuccess: () => setText(""),
  });
  return (
    <form
      className="new-comment"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim() && !add.isPending) add.mutate();
      }}
    >
      <input
        aria-label="New comment"
        placeholder={`Comment on frame ${frame}`}
        autoComplete="off"
        maxLength={2000}
        value={text}
        onFocus={() => player.pause()}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
      />
      <IconButton type="submit" icon={Pin} label="Pin the comment" disabled={!text.trim()} />
    </form>
  );
}

function Row({ id, frame, text, author, resolved }: Comment) {
  const workspace = useWorkspace();
  const { player, project } = workspace;
  const own = useQuery(sessionQuery).data?.user?.username === author;
  const here = useStore(player.store, (state) => state.frame === frame);
  const resolve = useMutation({ mutationFn: () => resolveComment(id, !resolved) });
  const remove = useMutation({ mutationFn: () => deleteComment(id) });
  return (
    <li data-resolved={resolved} aria-current={here}>
      <button title="Go there" onClick={() => goTo(workspace, { start: frame, end: frame + 1 }, null)}>
        <small className="ellipsis">
          {[timecode(player.clock.timeOf(frame)), author].filter(Boolean).join(" · ")}
        </small>
        <span>{text}</span>
      </button>
      {may(project, "annotator") && (
        <IconButton icon={Check} label="Resolved" aria-pressed={resolved} onClick={() => resolve.mutate()} />
      )}
      {may(project, own ? "annotator" : "reviewer") && (
        <IconButton icon={Trash2} label="Delete the comment" onClick={() => remove.mutate()} />
      )}
    </li>
  );
}
