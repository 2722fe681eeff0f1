/** Bytes made smaller, and bytes as text that is safe in a URL. */

const SLICE_BYTES = 2 ** 17;

/** Browsers compress on the page's thread, and a Blob's own stream comes in chunks that would hold it up. */
function inSlices(content: Blob): ReadableStream<BufferSource> {
  let offset = 0;
  return new ReadableStream({
    async pull(output) {
      if (offset >= content.size) return output.close();
      output.enqueue(await content.slice(offset, offset + SLICE_BYTES).arrayBuffer());
      offset += SLICE_BYTES;
    },
  });
}

export function gzip(content: Blob): Promise<Blob> {
  return new Response(inSlices(content).pipeThrough(new CompressionStream("gzip"))).blob();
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
    inSlices(content).pipeThrough(new DecompressionStream("gzip")).pipeThrough(guard),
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
