import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleUser, LogOut } from "lucide-react";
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
      <MenuItem onSelect={() => mutate()}>
        <LogOut /> Sign out
      </MenuItem>
    </Menu>
  );
}
