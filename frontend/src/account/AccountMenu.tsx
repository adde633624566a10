import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleUser, KeyRound, ListChecks, LogOut, RectangleEllipsis, Trash2 } from "lucide-react";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { Menu, MenuItem } from "../ui/Menu";
import { sessionQuery, signOut } from "./api";
import { PasswordDialog } from "./PasswordDialog";

export function AccountMenu() {
  const user = useQuery(sessionQuery).data?.user;
  const { mutate } = useMutation({ mutationFn: signOut });
  const [changing, setChanging] = useState(false);
  const trigger = (
    <button className="button quiet" aria-label={`Account: ${user?.username}`}>
      <CircleUser /> <span className="ellipsis">{user?.username}</span>
    </button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        <MenuItem onSelect={() => navigate("/jobs")}>
          <ListChecks /> Jobs and workers
        </MenuItem>
        <MenuItem onSelect={() => navigate("/bin")}>
          <Trash2 /> Bin
        </MenuItem>
        <MenuItem onSelect={() => navigate("/tokens")}>
          <KeyRound /> API tokens
        </MenuItem>
        <MenuItem onSelect={() => setChanging(true)}>
          <RectangleEllipsis /> Change password
        </MenuItem>
        <MenuItem onSelect={() => mutate()}>
          <LogOut /> Sign out
        </MenuItem>
      </Menu>
      {changing && <PasswordDialog onClose={() => setChanging(false)} />}
    </>
  );
}
