/** What views/checker.py sends. */
import type { Detail, Message } from "../../state/types";
import type { Line } from "../steps/types";
import type { FieldName } from "./answers";

export interface Exercise {
  /** Why this data or these settings cannot be checked. With it, nothing else is sent. */
  uncovered?: Message;
  /** The data as the textbooks print it: a line for each column, headed by its name. */
  lines: Detail[][];
  symbols: Record<"error" | "alpha" | "z", string>;
  most_rounds: number;
}

export interface Mark {
  round: number;
  field: FieldName;
  status: "right" | "rounded" | "unsure" | "wrong" | "unreadable";
  remark?: Message;
}

export const isFault = (status: Mark["status"]) => status === "wrong" || status === "unreadable";

export interface Help {
  round: number;
  field: FieldName;
  hint: Message;
  formulas: Line[];
  answer: Message;
}

export interface Verdict {
  summary: Message;
  marks: Mark[];
  /** Sentences about the mistake, which lead into its causes. */
  findings: Message[];
  causes: Message[];
  help?: Help;
}

export interface Key {
  task: Message;
  /** For each round: the stump, e, alpha and Z. */
  rounds: Detail[][];
  weights: Detail[][];
}
