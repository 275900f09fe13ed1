import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

const outDir = join(import.meta.dirname, "../server/aso/static");

// The server sends these copies, so that it never has to compress.
const gzipAssets: Plugin = {
  name: "gzip-assets",
  writeBundle() {
    const assets = join(outDir, "assets");
    for (const name of readdirSync(assets).filter((name) => /\.(js|css)$/.test(name))) {
      writeFileSync(join(assets, `${name}.gz`), gzipSync(readFileSync(join(assets, name)), { level: 9 }));
    }
  },
};

export default defineConfig({
  root: import.meta.dirname,
  logLevel: "warn",
  plugins: [react(), gzipAssets],
  build: { outDir, emptyOutDir: true, chunkSizeWarningLimit: 2000 },
  server: { proxy: { "/api/": { target: "http://127.0.0.1:8000", ws: true } } },
});
