import { useMutation, useQuery } from "@tanstack/react-query";
import { UserPlus, X } from "lucide-react";
import { useState } from "react";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { moment } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { Table } from "../ui/Report";
import { invitationsQuery, invite, withdrawInvitation } from "./api";
import { LinkField } from "./LinkField";
import { ROLES } from "./roles";
import type { Role } from "./types";

export function InviteButton({ project }: { project: number }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button className="button primary" onClick={() => setOpen(true)}>
        <UserPlus /> Invite
      </button>
      {open && <InviteDialog project={project} onClose={() => setOpen(false)} />}
    </>
  );
}

function InviteDialog({ project, onClose }: { project: number; onClose: () => void }) {
  const [link, setLink] = useState("");
  const description = link
    ? "Send this link. It is shown only now, and lets in whoever has it, for seven days."
    : "You get a link to send. They sign in with it, or make an account.";
  return (
    <Dialog title="Invite people" description={description} onClose={onClose}>
      {link ? (
        <LinkField link={link} />
      ) : (
        <Form
          submit="Make the link"
          onSubmit={async (field) =>
            setLink(await invite(project, field("role") as Role, Number(field("uses"))))
          }
          onCancel={onClose}
        >
          <fieldset className="team-choices" aria-label="Role">
            {Object.entries(ROLES).map(([role, { title, does }]) => (
              <label key={role}>
                <input type="radio" name="role" value={role} defaultChecked={role === "annotator"} />
                <b>{title}</b>
                <small>{does}</small>
              </label>
            ))}
          </fieldset>
          <label className="field">
            How many people can use it
            <input name="uses" type="number" min={1} max={200} defaultValue={1} required />
          </label>
        </Form>
      )}
    </Dialog>
  );
}

export function OpenInvitations({ project }: { project: number }) {
  const invitations = useQuery(invitationsQuery(project)).data;
  const withdraw = useMutation({ mutationFn: withdrawInvitation });
  if (!invitations?.length) return null;
  return (
    <Table label="Open invitations">
      <thead>
        <tr>
          <th className="words">Open invitation</th>
          <th className="words">Made by</th>
          <th>Uses left</th>
          <th>Until</th>
          <td />
        </tr>
      </thead>
      <tbody>
        {invitations.map(({ id, role, author, uses_left, expires_at }) => (
          <tr key={id}>
            <th scope="row" className="words">
              {ROLES[role].title}
            </th>
            <td className="words">{author}</td>
            <td>{uses_left}</td>
            <td>{moment(expires_at)}</td>
            <td>
              <IconButton icon={X} label="Withdraw this invitation" onClick={() => withdraw.mutate(id)} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
