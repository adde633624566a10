import { useEffect } from "react";
import { navigate, useLocationProperty } from "wouter/use-browser-location";
import type { Workspace } from "./workspace";

// Browsers limit how often a page may rewrite its address.
const SETTLE_MS = 150;

export function parameter(name: string): string | null {
  return new URLSearchParams(location.search).get(name);
}

/** Renders again only when this one changes, and so not as the playhead moves. */
export function useParameter(name: string): string | null {
  return useLocationProperty(() => parameter(name));
}

/** Null takes it out. */
export function setParameter(name: string, value: number | string | null): void {
  const address = new URL(location.href);
  if (value === null) address.searchParams.delete(name);
  else address.searchParams.set(name, String(value));
  if (address.href !== location.href) navigate(address, { replace: true });
}

export function frameInAddress(): number {
  return parseInt(parameter("frame") ?? "") || 0;
}

/** Writes the mode and the panel into the address, and the playhead whenever it comes to rest. */
export function useAddress({ player, store }: Workspace): void {
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const follow = () => {
      clearTimeout(timer);
      if (!store.getState().preview && player.frame !== frameInAddress())
        timer = setTimeout(() => setParameter("frame", player.frame), SETTLE_MS);
    };
    const endings = [
      () => clearTimeout(timer),
      player.store.subscribe(follow),
      store.subscribe(({ preview }, before) => !preview !== !before.preview && follow()),
    ];
    return () => endings.forEach((end) => end());
  }, [player, store]);

  useEffect(
    () =>
      store.subscribe(({ shotByShot, panel }, before) => {
        if (shotByShot !== before.shotByShot) setParameter("mode", shotByShot ? "shots" : null);
        if (panel !== before.panel) setParameter("panel", panel ?? "none");
      }),
    [store],
  );
}
