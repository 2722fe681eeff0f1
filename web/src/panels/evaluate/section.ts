import { signal } from "@preact/signals";

export const SECTIONS = ["scores", "explain", "validation", "suspects"] as const;
export const section = signal<(typeof SECTIONS)[number]>("scores");
