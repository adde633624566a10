import "@fontsource-variable/inter";
import "./ui/base.css";
import "./ui/controls.css";
import "./ui/layers.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { cache } from "./api/cache";
import { App } from "./app/App";
import { Toasts } from "./ui/Toasts";

// A file dropped beside its target would otherwise replace the page.
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => event.preventDefault());

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <StrictMode>
      <QueryClientProvider client={cache}>
        <App />
        <Toasts />
      </QueryClientProvider>
    </StrictMode>,
  );
}
