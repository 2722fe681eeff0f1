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

/** The asset as it was sent. The worker unzips it, since the page's thread has the first screen to draw. */
export async function fetchAsset(name: AssetName, fresh: boolean, onBytes?: (count: number) => void) {
  const response = await fetch(asset(name).url, { cache: fresh ? "reload" : "default" });
  if (!response.ok || !response.body) throw new Error(`${name}: HTTP ${response.status}`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      onBytes?.(chunk.length);
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}
