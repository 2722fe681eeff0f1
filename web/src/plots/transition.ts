/** A smooth change from one drawing to the next. */
import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

const DURATION_MS = 500;
const BARELY_BEGUN = 0.2;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const ease = (share: number) => share * share * (3 - 2 * share);

/** When `scene` changes: the one before it, and a signal that rises from 0 to 1. Without motion it is 1 at once. */
export function useTransition<Scene>(scene: Scene, isAnimated: boolean) {
  const latest = useRef({ from: scene, to: scene, progress: signal(1) });
  const transition = useMemo(() => {
    const last = latest.current;
    // A scene that was replaced before it had been seen is no place to start from.
    const from = last.progress.peek() < BARELY_BEGUN ? last.from : last.to;
    const moves = isAnimated && from !== scene && !reducedMotion.matches;
    latest.current = { from, to: scene, progress: signal(moves ? 0 : 1) };
    return latest.current;
  }, [scene]);

  useLayoutEffect(() => {
    const { progress } = transition;
    if (progress.peek() === 1) return;
    const start = performance.now();
    let request = requestAnimationFrame(function advance() {
      progress.value = ease(Math.min(1, (performance.now() - start) / DURATION_MS));
      if (progress.peek() < 1) request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  }, [transition]);
  return transition;
}
