import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  base: "/static/app/",
  plugins: [react()],
  build: {
    outDir: "../victer_web/static/app",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    // Libraries change less often than the app, so they stay cached across its updates.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: "libraries", test: /node_modules.*js$/ }] } },
    },
  },
  // Vitest otherwise gives an empty text for every style sheet.
  test: { css: true },
});
