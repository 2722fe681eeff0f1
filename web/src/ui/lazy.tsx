import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { Waiting } from "./Waiting";

/** A component whose code is fetched when it is first shown, to keep the first screen small. */
export function lazy(load: () => Promise<FunctionComponent>): FunctionComponent {
  const loaded = signal<FunctionComponent | undefined>(undefined);
  let isAsked = false;
  return () => {
    if (!isAsked) void load().then((component) => (loaded.value = component));
    isAsked = true;
    const Component = loaded.value;
    return Component ? <Component /> : <Waiting />;
  };
}
