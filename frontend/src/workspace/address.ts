import { useEffect } from "react";
import { navigate } from "wouter/use-browser-location";
import type { Player } from "../player/player";

// Browsers limit how often a page may rewrite its address.
const SETTLE_MS = 150;

export function setParameter(name: string, value: number | string): void {
  const address = new URL(location.href);
  address.searchParams.set(name, String(value));
  navigate(address, { replace: true });
}

export function frameInAddress(): number {
  return parseInt(new URLSearchParams(location.search).get("frame") ?? "") || 0;
}

/** Writes the playhead into the address whenever it comes to rest. */
export function useFrameInAddress(player: Player): void {
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = player.store.subscribe(({ frame }) => {
      clearTimeout(timer);
      if (frame !== frameInAddress()) timer = setTimeout(() => setParameter("frame", frame), SETTLE_MS);
    });
    return () => {
      clearTimeout(timer);
      unsubscribe();
    };
  }, [player]);
}
