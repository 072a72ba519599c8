import { spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const TARGET = join(ROOT, "target");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Serves `folder` on loopback as the plainest host would: it does not even know the type of a .wasm file. */
export async function serve(folder) {
  const server = createServer((request, response) => {
    const path = join(folder, new URL(request.url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html"));
    readFile(path).then(
      (bytes) => response.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream").end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

/** What the command prints, line by line. scripts/test has built it. */
export function command(...args) {
  const program = process.env.TILEHOP_COMMAND ?? join(TARGET, "debug", "tilehop");
  const options = { encoding: "utf8", maxBuffer: Infinity };
  const { stdout, error } = spawnSync(program, [...args, "--cache-dir", join(TARGET, "web-tables")], options);
  if (error) throw error;
  return stdout.split("\n").slice(0, -1);
}
