/** Putting a stump of one's own in a round's place. */

import type { OfferedStump } from "lab:types";
import { computed } from "@preact/signals";
import { chosen } from "../../state/inputs";
import { changeFromResult, result } from "../../state/result";

export const canTakeOver = computed(() => result.value?.has_textbook_stumps ?? false);

/** Use this stump in round m, or with none return to the best. Later choices were made for other weights, and go. */
export function choose(m: number, stump?: OfferedStump): void {
  const earlier = Object.entries(chosen.value).filter(([at]) => Number(at) < m);
  changeFromResult({ chosen: Object.fromEntries(stump ? [...earlier, [m, stump.tree]] : earlier), round: m });
}
