import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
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
      writeFileSync(
        join(assets, `${name}.gz`),
        gzipSync(readFileSync(join(assets, name)), { level: 9 }),
      );
    }
  },
};

// Swagger UI comes built, so it is only copied, under a name that changes with it.
const apiDocs: Plugin = {
  name: "api-docs",
  generateBundle() {
    const emit = (name: string, source: string) =>
      `/${this.getFileName(this.emitFile({ type: "asset", name, source }))}`;
    const copy = (name: string) =>
      emit(
        name,
        readFileSync(createRequire(import.meta.url).resolve(`swagger-ui-dist/${name}`), "utf8"),
      );
    const start = emit(
      "api-docs.js",
      'SwaggerUIBundle({ url: "/api/openapi.json", dom_id: "#docs", docExpansion: "none" });',
    );
    const source = `<!doctype html><html lang="en"><meta charset="utf-8"><title>ASO API</title>
      <link rel="stylesheet" href="${copy("swagger-ui.css")}"><div id="docs"></div>
      <script src="${copy("swagger-ui-bundle.js")}"></script><script src="${start}"></script></html>`;
    this.emitFile({ type: "asset", fileName: "api-docs.html", source });
  },
};

export default defineConfig({
  root: import.meta.dirname,
  logLevel: "warn",
  plugins: [react(), apiDocs, gzipAssets],
  // Every browser that can show the styles preloads modules by itself, and the driver's page has no bytes to spare.
  build: {
    outDir,
    emptyOutDir: true,
    chunkSizeWarningLimit: 2000,
    modulePreload: { polyfill: false },
  },
  server: { proxy: { "/api/": { target: "http://127.0.0.1:8000", ws: true } } },
});
