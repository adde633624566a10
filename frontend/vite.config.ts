import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  base: "/static/app/",
  plugins: [react()],
  build: { outDir: "../victer_web/static/app", emptyOutDir: true, assetsInlineLimit: 0 },
});
