// What page and worker say to each other.

export type Detail = string | number | Message | Detail[];

export interface Message {
  code: string;
  details: Record<string, Detail>;
}

export type Reply = { value?: unknown; error?: Message };

export type AssetName = "worker" | "wasm" | "core" | "app" | "extras";

export interface Engine {
  /** Takes the assets still gzipped. The worker has no network of its own. */
  start(
    files: [wasm: ArrayBuffer, core: ArrayBuffer, app: ArrayBuffer],
    fetchExtras: () => Promise<ArrayBuffer>,
    report: (call: number, fraction: number) => void,
  ): Promise<void>;
  /** Rejects only if Python itself has died. */
  call(call: number, name: string, args: object): Promise<Reply>;
}

export class EngineError extends Error {
  constructor(readonly detail: Message) {
    super(detail.code);
  }
}

export function withCause(code: string, cause: unknown): Message {
  return { code, details: { cause: cause instanceof Error ? cause.message : String(cause) } };
}
