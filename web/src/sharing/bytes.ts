/** Bytes made smaller, and bytes as text that is safe in a URL. */

export function gzip(content: Blob): Promise<Blob> {
  return new Response(content.stream().pipeThrough(new CompressionStream("gzip"))).blob();
}

/** Gives undefined as soon as more than `limit` bytes have come out. Rejects if the content is damaged. */
export async function gunzip(content: Blob, limit: number): Promise<Blob | undefined> {
  let size = 0;
  const guard = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > limit) output.terminate();
      else output.enqueue(chunk);
    },
  });
  const whole = await new Response(
    content.stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(guard),
  ).blob();
  return size > limit ? undefined : whole;
}

export function toBase64Url(content: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      const [, text] = (reader.result as string).split(",");
      resolve(text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
    };
    reader.onerror = reject;
    reader.readAsDataURL(content);
  });
}

export function fromBase64Url(text: string): Blob {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return new Blob([new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index))]);
}
