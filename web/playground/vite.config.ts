import { defineConfig } from "vite";

export default defineConfig({
  // The site can be served from any folder.
  base: "./",
  // Each dimension's WebAssembly is one chunk.
  build: { chunkSizeWarningLimit: 2000 },
});
