import { create } from "zustand";

type Theme = "dark" | "light";
const KEY = "victer/theme";

function show(theme: Theme): { theme: Theme } {
  document.documentElement.dataset.theme = theme;
  return { theme };
}

export const useTheme = create(() => show(localStorage.getItem(KEY) === "light" ? "light" : "dark"));

export function toggleTheme(): void {
  const theme = useTheme.getState().theme === "dark" ? "light" : "dark";
  localStorage.setItem(KEY, theme);
  useTheme.setState(show(theme));
}
