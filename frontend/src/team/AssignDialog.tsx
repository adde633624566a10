import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";
import { tabPath } from "../app/paths";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { count } from "../ui/format";
import { Awaiting } from "../ui/status";
import { assign, membersQuery } from "./api";
import { may, ROLES } from "./roles";

interface Props {
  project: number;
  videos: number[];
  onDone: () => void;
  onClose: () => void;
}

export function toggled(ids: number[], id: number): number[] {
  return ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
}

export function AssignDialog({ project, videos, onDone, onClose }: Props) {
  const team = useQuery(membersQuery(project));
  const members = team.data?.filter((member) => may(member, "annotator"));
  const [chosen, setChosen] = useState<number[]>([]);
  return (
    <Dialog
      title={`Assign ${count(videos.length, "video")}`}
      description="One person marks the ground truth itself. Where a video has several, each marks it alone, and a reviewer settles their differences."
      onClose={onClose}
    >
      <Form
        submit="Assign"
        disabled={!chosen.length}
        onSubmit={() => assign(videos, chosen)}
        onDone={onDone}
        onCancel={onClose}
      >
        <fieldset className="team-choices" aria-label="Annotators">
          {members?.map(({ user, role }) => (
            <label key={user.id}>
              <input
                type="checkbox"
                checked={chosen.includes(user.id)}
                onChange={() => setChosen(toggled(chosen, user.id))}
              />
              <b className="ellipsis">{user.username}</b>
              <small>{ROLES[role].title}</small>
            </label>
          ))}
        </fieldset>
        {!members && <Awaiting queries={[team]} />}
        {members?.length === 1 && (
          <p className="hint">
            Only you can mark videos here so far.{" "}
            <Link className="link" href={tabPath(project, "team")}>
              Invite others
            </Link>
          </p>
        )}
      </Form>
    </Dialog>
  );
}
