// One worker with Python in it, from its files to its death.
import { proxy, type Remote, transfer, wrap } from "comlink";
import { prepare } from "./arguments";
import { asset, fetchAsset } from "./assets";
import {
  type ArgumentsOf,
  type AssetName,
  type CallName,
  type Engine,
  EngineError,
  type Outcome,
  type ReplyOf,
} from "./protocol";
import { type Spawned, spawn } from "./spawn";

const AT_START: AssetName[] = ["worker", "wasm", "core", "app"];
const STOPPED: Outcome = { error: { code: "engine.stopped", details: {} } };

export type OnProgress = (fraction: number) => void;

export class Python {
  // Racing each call against the worker's death instead would keep every reply alive for as long as the worker.
  private pending = new Map<number, { settle: (outcome: Outcome) => void; onProgress?: OnProgress }>();
  private calls = 0;
  /** So that no call overtakes one whose file is still being read. */
  private lastSent: Promise<unknown> = Promise.resolve();
  private isDead = false;
  private engine: Remote<Engine>;
  /** Settles with the cause. */
  readonly death: Promise<unknown>;

  private constructor(private worker: Spawned) {
    this.engine = wrap<Engine>(worker.port);
    this.death = worker.death.catch((cause: unknown) => cause);
    void this.death.then(() => {
      this.isDead = true;
      for (const { settle } of this.pending.values()) settle(STOPPED);
    });
  }

  /** `fresh` passes over cached files. `onDownload` is told the share that has arrived. */
  static async start(fresh: boolean, onDownload: OnProgress, onStarting: () => void): Promise<Python> {
    const total = AT_START.reduce((sum, name) => sum + asset(name).size, 0);
    let received = 0;
    const count = (bytes: number) => {
      received += bytes;
      onDownload(received / total);
    };
    const [bundle, wasm, core, app] = AT_START.map((name) => fetchAsset(name, fresh, count));
    const python = new Python(spawn(bundle));
    const fetchExtras = () => fetchAsset("extras", fresh);
    const report = (call: number, fraction: number) => python.pending.get(call)?.onProgress?.(fraction);
    const started = Promise.all([wasm, core, app]).then((files) => {
      onStarting();
      return python.engine.start(transfer(files, files), proxy(fetchExtras), proxy(report));
    });
    started.catch(python.worker.end);
    await Promise.race([started, python.worker.death]);
    return python;
  }

  end(): void {
    this.worker.end("Ended");
  }

  async call<Name extends CallName>(
    name: Name,
    args: ArgumentsOf<Name>,
    onProgress?: OnProgress,
  ): Promise<ReplyOf<Name>> {
    const call = this.calls++;
    const outcome = await new Promise<Outcome>((settle, reject) => {
      if (this.isDead) return settle(STOPPED);
      this.pending.set(call, { settle, onProgress });
      this.lastSent = this.lastSent
        .then(() => prepare(args))
        .then((prepared) => void this.engine.call(call, name, prepared).then(settle, this.worker.end), reject);
    }).finally(() => this.pending.delete(call));
    if (outcome.error) throw new EngineError(outcome.error);
    // Taken on trust here, since mypy has checked the reply against the annotation that this type was written from.
    return outcome.value as ReplyOf<Name>;
  }
}
