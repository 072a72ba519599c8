import { fileURLToPath } from "node:url";

import { defineConfig } from "vite";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

export default defineConfig({
  root: path("site"),
  // Every address is relative, so the site can be hosted in any folder.
  base: "./",
  // site/tsconfig.json has the same two.
  resolve: { alias: { "#package": path("../target/npm"), "#page": path("../crates/tilehop-draw/src/page") } },
  worker: { format: "es" },
  build: { outDir: path("../target/web"), emptyOutDir: true, target: "es2022", modulePreload: false },
  preview: { host: "127.0.0.1" },
});
