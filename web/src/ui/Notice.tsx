import type { ComponentChildren } from "preact";

/** An error is announced at once; a note waits its turn. */
export function Notice({ kind, children }: { kind: "error" | "note"; children: ComponentChildren }) {
  return (
    <div class={`notice ${kind}`} role={kind === "error" ? "alert" : "status"}>
      {children}
    </div>
  );
}
