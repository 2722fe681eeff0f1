/** The shapes that Python and the page exchange. */

import type { Detail, Message } from "../worker/protocol";

export type { Detail, Message };
export type Details = Message["details"];

/** A typed array from the worker, or a plain one from the build. */
export type Numbers = ArrayLike<number> & Iterable<number>;

export interface Option {
  kind: "integer" | "number" | "choice" | "switch" | "text" | "pairs";
  default?: OptionValue;
  low: number;
  high: number;
  words: string[];
}
export type OptionValue = string | number | boolean | Record<string, string>;
/** Only the options that the user has set. */
export type OptionValues = Record<string, OptionValue>;

export interface Source {
  name: string;
  content: string | Blob;
}

export interface Feature {
  name: string;
  kind: "number" | "date" | "category";
}

/** What holds for a whole run. */
export interface RunSummary {
  algorithm: string;
  has_weights: boolean;
  has_textbook_stumps: boolean;
  /** The settings that would do nothing in this run. */
  idle_settings: string[];
  depth: number;
  learning_rate: number;
  round_limit: number;
  label: string;
  /** Empty for regression. Two classes are negative, then positive. */
  classes: string[];
  features: Feature[];
  train_rows: number;
  test_rows: number;
  test_origin?: "file" | "holdout";
  /** The share that was asked to be held out. */
  holdout: number;
  /** The test error of always guessing the commonest class, or the mean. */
  baseline_error?: number;
  conventions: Message[];
}

/** A run so far. Round m is at index m − 1. */
export interface RunProgress {
  rounds: number;
  /** The share of rows wrong, or the mean squared error. NaN where it was not measured. */
  train_error: Numbers;
  test_error: Numbers;
  bound: Numbers;
  done: boolean;
  /** Why it stopped, or would if it were stopped now. */
  stop: Message;
  /** It stopped at zero error only because the textbooks do. */
  can_keep_going: boolean;
}

export interface Manifest {
  catalogue: Record<string, Record<string, string | { one: string; other: string }>>;
  options: Record<"settings" | "reading" | "generator" | "problem", Record<string, Option>>;
  largest_file: { bytes: number; refusal: Message };
  notations: string[];
  lessons: unknown[];
  /** The first screen, trained during the build so that it shows before Python has loaded. */
  opening: { lesson: string; text: string; summary: RunSummary; progress: RunProgress; views: Record<string, unknown> };
}
