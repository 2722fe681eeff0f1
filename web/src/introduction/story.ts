/** Where the visitor is in the first screen's story. Its figures come from the build, so it never waits for Python. */
import manifest from "lab:manifest";
import type { Cut } from "lab:types";
import { computed, effect } from "@preact/signals";
import { change, part, untilOtherWork } from "../state/current";
import { workspace } from "../state/workspace";

export const { extent, cuts, scenes, most_right: mostRight } = manifest.introduction;
export const LAST_ROUND = scenes.length - 1;
export const POINTS = scenes[0].vote.points;
/** Long enough to watch a round and read its sentence. */
const ROUND_MS = 3500;

const isIntroduction = part("isIntroduction");
export const isIntroducing = computed(() => isIntroduction.value && workspace.value === "learn");

export const round = untilOtherWork(0);
export const playing = untilOtherWork(false);
/** The visitor's own, in round 0. It starts as a poor one, which asks to be moved. */
export const ownCut = untilOtherWork<Cut>(cuts[0][cuts[0].length - 3]);

export function moveBy(rounds: number): void {
  playing.value = false;
  round.value = Math.max(0, Math.min(round.value + rounds, LAST_ROUND));
}

export function togglePlaying(): void {
  if (!playing.value) round.value = round.value === LAST_ROUND ? 0 : round.value + 1;
  playing.value = !playing.value;
}

/** Go on to the same example with all its plots and tables. */
export const leaveIntroduction = () => change({ isIntroduction: false, tab: "rounds" });

effect(() => {
  if (!playing.value) return;
  if (round.value === LAST_ROUND || !isIntroducing.value) {
    playing.value = false;
    return;
  }
  const timer = setTimeout(() => round.value++, ROUND_MS);
  return () => clearTimeout(timer);
});
