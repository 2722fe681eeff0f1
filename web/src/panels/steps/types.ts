/** The shapes that views/steps.py sends. */
import type { Step } from "../../state/inputs";
import type { Detail, Message } from "../../state/types";

export interface Line {
  words?: Message;
  terms: string[];
  rule?: Message;
}

export type Cell = string | Message | { tex: string };

export interface Table {
  head: Cell[];
  rows: Cell[][];
  marked: boolean[];
  caption?: Message;
  indices: number[];
}

export interface Stump {
  tree: unknown;
  rule: Message;
  score: number;
  figure: string;
  is_best: boolean;
  tied: boolean;
  used: boolean;
}

export interface Candidate extends Stump {
  /** 0 for the one that the search takes. */
  rank: number;
  /** One past the last column for a constant. */
  column: number;
  tick: Detail;
}

export interface Search {
  /** By column, then threshold. */
  stumps: Candidate[];
  total: number;
  measure: Message;
}

export interface StepView {
  m: number;
  name: Step;
  titles: Record<Step, Message>;
  step: { lines: Line[]; table?: Table };
  search?: Search;
}
