/** Code that is fetched when it is first needed, to keep the first screen small. */
import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { t } from "../i18n";
import { whileLoading } from "../state/loading";
import { Notice } from "./Notice";
import { Waiting } from "./Waiting";

/** A browser may remember that a script failed, and then only a reload fetches it again. The work is kept. */
async function reloadIfOnline(): Promise<void> {
  const response = await fetch(location.href, { method: "HEAD", cache: "no-store" }).catch(() => undefined);
  if (response?.ok) location.reload();
}

export function onDemand<T>(load: () => Promise<T>) {
  const loaded = signal<T | undefined>(undefined);
  const hasFailed = signal(false);
  let isAsked = false;

  async function attempt(): Promise<void> {
    try {
      await whileLoading(async () => (loaded.value = await load()));
    } catch (cause) {
      console.warn(cause);
    }
    hasFailed.value = !loaded.peek();
  }

  async function retry(): Promise<void> {
    await attempt();
    if (hasFailed.peek()) await reloadIfOnline();
  }

  /** Undefined until it has arrived. */
  function get(): T | undefined {
    if (!isAsked) void attempt();
    isAsked = true;
    return loaded.value;
  }

  function Failure() {
    if (!hasFailed.value) return null;
    return (
      <Notice kind="error">
        <div class="row spread">
          {t("app.not-downloaded")}
          <button type="button" onClick={retry}>
            {t("app.retry")}
          </button>
        </div>
      </Notice>
    );
  }

  return { get, hasFailed, Failure };
}

export function lazy(load: () => Promise<FunctionComponent>): FunctionComponent {
  const { get, hasFailed, Failure } = onDemand(load);
  return () => {
    const Component = get();
    if (Component) return <Component />;
    return hasFailed.value ? <Failure /> : <Waiting />;
  };
}
