/** Moving through the rounds, or through each round's steps while they are on show. */
import { computed, effect } from "@preact/signals";
import { change, untilOtherWork } from "./current";
import { step, tab } from "./inputs";
import { round, roundCount } from "./result";
import { concealed } from "./stage";
import { STEPS } from "./work";

const stepsPerRound = computed(() => (tab.value === "steps" ? STEPS.length : 1));
const position = computed(
  () => (round.value - 1) * stepsPerRound.value + (tab.value === "steps" ? STEPS.indexOf(step.value) : 0),
);
const lastPosition = computed(() => roundCount.value * stepsPerRound.value - 1);

export const playing = untilOtherWork(false);
export const atStart = computed(() => position.value <= 0 || concealed.value === "all");
export const atEnd = computed(() => position.value >= lastPosition.value || concealed.value === "all");

function moveTo(wanted: number): void {
  if (roundCount.value === 0 || concealed.value === "all") return;
  const place = Math.max(0, Math.min(wanted, lastPosition.value));
  change({
    round: Math.floor(place / stepsPerRound.value) + 1,
    step: tab.value === "steps" ? STEPS[place % STEPS.length] : step.value,
  });
}

export const moveBy = (places: number) => moveTo(position.value + places);
export const moveToStart = () => moveTo(0);
export const moveToEnd = () => moveTo(lastPosition.value);

export function togglePlaying(): void {
  if (!playing.value && atEnd.value) moveToStart();
  playing.value = !playing.value;
}

const STEP_MS = 2500;
const SLOWEST_ROUND_MS = 1000;
const QUICKEST_ROUND_MS = 50;
const WHOLE_RUN_MS = 15_000;

effect(() => {
  if (!playing.value) return;
  const share = WHOLE_RUN_MS / roundCount.value;
  const pause = tab.value === "steps" ? STEP_MS : Math.max(QUICKEST_ROUND_MS, Math.min(SLOWEST_ROUND_MS, share));
  const stride = tab.value === "steps" ? 1 : Math.ceil(pause / share - 1e-9);
  const timer = setInterval(() => {
    moveBy(stride);
    if (atEnd.value) playing.value = false;
  }, pause);
  return () => clearInterval(timer);
});
