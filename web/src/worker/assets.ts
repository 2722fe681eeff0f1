// The runtime's files. The page lists them: beside itself on a site, as data: URLs in the single file.
import type { AssetName } from "./protocol";

interface Asset {
  url: string;
  size: number;
}

let listed: Record<AssetName, Asset> | undefined;

export function asset(name: AssetName): Asset {
  listed ??= JSON.parse(document.getElementById("assets")?.textContent ?? "") as Record<AssetName, Asset>;
  return listed[name];
}

export async function fetchAsset(name: AssetName, fresh: boolean, onBytes?: (count: number) => void) {
  const { url, size } = asset(name);
  const response = await fetch(url, { cache: fresh ? "reload" : "default" });
  if (!response.ok || !response.body) throw new Error(`${url}: HTTP ${response.status}`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      onBytes?.(chunk.length);
      output.enqueue(chunk);
    },
  });
  const content = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  if (content.byteLength !== size) throw new Error(`${name}: ${content.byteLength} / ${size} B`);
  return content;
}
