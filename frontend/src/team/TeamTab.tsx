import "./team.css";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Ellipsis, KeyRound, UserCog, UserMinus } from "lucide-react";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { sessionQuery } from "../account/api";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/IconButton";
import { Menu, MenuItem } from "../ui/Menu";
import { Confirm } from "../ui/prompts";
import { Report, Table } from "../ui/Report";
import { Awaiting } from "../ui/status";
import { membersQuery, removeMember, resetLink, setRole } from "./api";
import { InviteButton, OpenInvitations } from "./Invitations";
import { LinkField } from "./LinkField";
import { ROLES, useMay } from "./roles";
import type { Member, Role } from "./types";

export function TeamTab({ project }: { project: number }) {
  const members = useQuery(membersQuery(project));
  const owns = useMay("owner");
  if (!members.data) return <Awaiting queries={[members]} />;
  const about =
    members.data.length > 1
      ? "Who is in this project, and what they may do."
      : "Only you are in this project. Invite others to mark, review or look.";
  return (
    <Report title="Team" about={about} tools={owns && <InviteButton project={project} />}>
      <Table label="Members">
        <thead>
          <tr>
            <th className="words">Member</th>
            <th className="words" colSpan={2}>
              Role
            </th>
            <td />
          </tr>
        </thead>
        <tbody>
          {members.data.map((member) => (
            <MemberRow key={member.id} member={member} owns={owns} />
          ))}
        </tbody>
      </Table>
      {owns && <OpenInvitations project={project} />}
    </Report>
  );
}

function MemberRow({ member: { id, user, role }, owns }: { member: Member; owns: boolean }) {
  const own = useQuery(sessionQuery).data?.user?.id === user.id;
  const [asked, setAsked] = useState<Role | "remove" | null>(null);
  const reset = useMutation({ mutationFn: () => resetLink(id) });
  const close = () => setAsked(null);
  const remove = async () => {
    await removeMember(id);
    if (own) navigate("/");
  };
  return (
    <tr>
      <th scope="row" className="words">
        {user.username} {own && <span className="muted">(you)</span>}
      </th>
      <td className="words">{ROLES[role].title}</td>
      <td className="words wraps muted">{ROLES[role].does}</td>
      <td>
        {(owns || own) && (
          <Menu trigger={<IconButton icon={Ellipsis} label={`Options for ${user.username}`} />}>
            {owns &&
              (Object.keys(ROLES) as Role[])
                .filter((other) => other !== role)
                .map((other) => (
                  <MenuItem key={other} onSelect={() => setAsked(other)}>
                    <UserCog /> Make {other}
                  </MenuItem>
                ))}
            {!own && (
              <MenuItem onSelect={() => reset.mutate()}>
                <KeyRound /> Reset password
              </MenuItem>
            )}
            <MenuItem onSelect={() => setAsked("remove")}>
              <UserMinus /> {own ? "Leave the project" : "Remove"}
            </MenuItem>
          </Menu>
        )}
        {asked === "remove" && (
          <Confirm
            title={own ? "Leave this project?" : `Remove ${user.username}?`}
            description="Access ends at once. The marks stay, and the videos can go to someone else."
            submit={own ? "Leave" : "Remove"}
            danger
            onConfirm={remove}
            onClose={close}
          />
        )}
        {asked && asked !== "remove" && (
          <Confirm
            title={`Make ${user.username} ${asked}?`}
            description={ROLES[asked].does}
            submit="Change role"
            onConfirm={() => setRole(id, asked)}
            onClose={close}
          />
        )}
        {reset.data && (
          <Dialog
            title={`A new password for ${user.username}`}
            description="Give this link to them alone. It works once, within a day."
            onClose={reset.reset}
          >
            <LinkField link={reset.data} />
          </Dialog>
        )}
      </td>
    </tr>
  );
}
