import { create } from "zustand";

const SHOWN_MS = 10_000;

export const useToasts = create<{ messages: string[] }>(() => ({ messages: [] }));

export function dismiss(message: string): void {
  useToasts.setState(({ messages }) => ({ messages: messages.filter((other) => other !== message) }));
}

/** Tells the user about a problem that has no place of its own on the page. */
export function toast(message: string): void {
  if (useToasts.getState().messages.includes(message)) return;
  useToasts.setState(({ messages }) => ({ messages: [...messages, message] }));
  setTimeout(() => dismiss(message), SHOWN_MS);
}
