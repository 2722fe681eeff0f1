// What page and worker say to each other.
import type { Calls, Message, ProgramReport, ProgramTable } from "lab:types";

/** "MODULE.FUNCTION" in py/adaboost_lab/page/. */
export type CallName = keyof Calls;
export type ArgumentsOf<Name extends CallName> = Calls[Name]["arguments"];
export type ReplyOf<Name extends CallName> = Calls[Name]["reply"];
/** The calls whose reply is a `T`. */
export type CallsGiving<T> = { [Name in CallName]: ReplyOf<Name> extends T ? Name : never }[CallName];

/** A call's arguments, with bytes in place of each Blob. */
export type Prepared = { args: unknown; holdsFile: boolean };
export type Outcome = { value?: unknown; error?: Message };

export type AssetName = "worker" | "wasm" | "core" | "app" | "extras" | "programs";

export interface Engine {
  /** Takes the assets still gzipped. The worker has no network of its own. */
  start(
    files: [wasm: ArrayBuffer, core: ArrayBuffer, app: ArrayBuffer],
    fetchExtras: () => Promise<ArrayBuffer>,
    report: (call: number, fraction: number) => void,
  ): Promise<void>;
  /** Rejects only if Python itself has died. */
  call(call: number, name: string, prepared: Prepared): Promise<Outcome>;
}

/** What a program's worker is sent first, in this order. The job follows. */
export const PROGRAM_ASSETS = ["wasm", "core", "app", "extras", "programs"] as const;
export type ProgramJob = { source: string; table: ProgramTable };

export interface FromProgram {
  hasStarted?: boolean;
  output?: string;
  /** Each replaces the one before. */
  report?: ProgramReport;
  error?: Message;
  /** Why Python itself gave up. */
  crash?: string;
  hasEnded?: boolean;
}

export class EngineError extends Error {
  constructor(readonly detail: Message) {
    super(detail.code);
  }
}

export function withCause(code: string, cause: unknown): Message {
  return { code, details: { cause: cause instanceof Error ? cause.message : String(cause) } };
}
