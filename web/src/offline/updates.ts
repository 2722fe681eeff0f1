/** Has the service worker keep the site for use offline, and notices when a newer build has been fetched. */
import { signal } from "@preact/signals";
import { readyPython } from "../worker/client";

/** False in the single file, which is complete as it is. */
export const isSite = document.querySelector("link[rel=manifest]") !== null;
export const update = signal<ServiceWorker | undefined>(undefined);

// The rest of the site must not compete with the files that the first result needs.
const AFTER_START_MS = 1000;

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker.register("service-worker.js");
  const offer = () => {
    if (registration.waiting && registration.active) update.value = registration.waiting;
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.onupdatefound = watch;
  watch();
  offer();
  navigator.serviceWorker.controller?.postMessage("tidy");
}

export function keepOffline(): void {
  // Browsers offer service workers only over HTTPS and on this computer, and a user may have switched them off.
  if (!isSite || !navigator.serviceWorker) return;
  const start = () => void register().catch(console.warn);
  if (navigator.serviceWorker.controller) start();
  else void readyPython().then(() => setTimeout(start, AFTER_START_MS));
}

export function applyUpdate(worker: ServiceWorker): void {
  // Another tab may have let it take over already.
  if (worker.state !== "installed") location.reload();
  else {
    worker.addEventListener("statechange", () => location.reload(), { once: true });
    worker.postMessage("take-over");
  }
}
