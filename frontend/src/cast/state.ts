import { navigate } from "wouter/use-browser-location";
import { create } from "zustand";
import type { Character } from "../api/types";

interface CastState {
  /** Whom new faces and slots are for. */
  chosen: number | null;
  /** Faces added here, to ask about if their check finds nobody or several. */
  added: number[];
  opened: number | null;
}

export const useCastState = create<CastState>(() => ({ chosen: null, added: [], opened: null }));

export function choose(character: number): void {
  useCastState.setState({ chosen: character });
}

export function chosenIn(cast: Character[], { chosen } = useCastState.getState()): Character | undefined {
  return cast.find(({ id }) => id === chosen) ?? cast[0];
}

export function useChosen(cast: Character[]): Character | undefined {
  return useCastState((state) => chosenIn(cast, state));
}

export function hasFace({ faces }: Character): boolean {
  return faces.some(({ state }) => state === "ready");
}

export function openFace(face: number): void {
  useCastState.setState({ opened: face });
}

export function closeFace(face: number): void {
  useCastState.setState(({ added }) => ({ opened: null, added: added.filter((other) => other !== face) }));
}

/** In the address while the cast is being named. */
export const NAMING = "naming";

function setNaming(open: boolean): void {
  const address = new URL(location.href);
  if (open) address.searchParams.set("cast", NAMING);
  else address.searchParams.delete("cast");
  navigate(address, { replace: true });
}

export const openNaming = () => setNaming(true);
export const closeNaming = () => setNaming(false);
