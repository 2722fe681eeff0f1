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

/** Unzips as the bytes arrive, beside the worker's own start-up. Gzip's checksum catches a damaged file. */
export async function fetchAsset(name: AssetName, fresh: boolean, onBytes?: (count: number) => void) {
  const response = await fetch(asset(name).url, { cache: fresh ? "reload" : "default" });
  if (!response.ok || !response.body) throw new Error(`${name}: HTTP ${response.status}`);
  const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
    transform(chunk, output) {
      onBytes?.(chunk.length);
      output.enqueue(chunk);
    },
  });
  const unzipped = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unzipped).arrayBuffer().catch(() => Promise.reject(new Error(`${name}: gzip`)));
}
