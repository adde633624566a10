import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleUser, KeyRound, ListChecks, LogOut } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import { Menu, MenuItem } from "../ui/Menu";
import { sessionQuery, signOut } from "./api";

export function AccountMenu() {
  const user = useQuery(sessionQuery).data?.user;
  const { mutate } = useMutation({ mutationFn: signOut });
  const trigger = (
    <button className="button quiet" aria-label={`Account: ${user?.username}`}>
      <CircleUser /> <span className="ellipsis">{user?.username}</span>
    </button>
  );
  return (
    <Menu trigger={trigger}>
      <MenuItem onSelect={() => navigate("/jobs")}>
        <ListChecks /> Jobs and workers
      </MenuItem>
      <MenuItem onSelect={() => navigate("/tokens")}>
        <KeyRound /> API tokens
      </MenuItem>
      <MenuItem onSelect={() => mutate()}>
        <LogOut /> Sign out
      </MenuItem>
    </Menu>
  );
}
