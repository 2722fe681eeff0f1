/** The page inside another: `?embed=plots,rounds` names the panels to show, and the fragment holds the work. */
import { TABS } from "../state/work";

export const PANELS = ["lesson", "source", "settings", "plots", ...TABS] as const;
export type Panel = (typeof PANELS)[number];
export const USUAL_PANELS: Panel[] = ["plots", "rounds"];

const asked = new URLSearchParams(location.search).get("embed")?.split(",");
const known = PANELS.filter((panel) => asked?.includes(panel));

export const isEmbed = asked !== undefined;
export const isFramed = isEmbed || window !== parent;

export function shows(panel: Panel): boolean {
  return !isEmbed || (known.length ? known : USUAL_PANELS).includes(panel);
}

/** The end of a fragment is its checksum. */
export const linkChecksum = () => location.hash.slice(-16);

/** This page's address with nothing after its path. */
export const home = () => location.href.split(/[?#]/)[0];

export function embedCode(panels: Panel[], fragment: string): string {
  const hasTabs = TABS.some((tab) => panels.includes(tab));
  const frame = document.createElement("iframe");
  frame.src = `${home()}?embed=${panels.join(",")}${fragment}`;
  frame.title = document.title;
  frame.width = "100%";
  frame.height = hasTabs && panels.includes("plots") ? "760" : "520";
  frame.setAttribute("loading", "lazy");
  frame.setAttribute("style", "border: 0");
  return frame.outerHTML;
}

/** Each frame of a course page runs its own Python, so none starts before it is looked at. */
export function scrolledIntoView(): Promise<void> {
  return new Promise((resolve) => {
    if (!isFramed) return resolve();
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(document.documentElement);
  });
}
