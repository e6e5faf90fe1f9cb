// The projector view. The address says whether it is on, and `<html data-projector>` follows.

const html = document.documentElement;
const button = document.getElementById("projector");
export const isOn = () => html.hasAttribute("data-projector");
let whole = false;

/** The project's styles, as every shadow root adopts them. */
export const sheet = new CSSStyleSheet();

/** No selector sees out of a shadow root, so styles say `@media projection`, which no browser matches unasked. */
export function project() {
  button.ariaPressed = isOn();
  for (const { cssRules } of [sheet, document.querySelector("link[rel=stylesheet]").sheet].filter(Boolean)) {
    for (const { media } of cssRules) {
      if (media?.[0] === "projection") media.mediaText = isOn() && !whole ? "projection, all" : "projection";
    }
  }
  dispatchEvent(new Event("resize")); // The type may have changed size.
}

/** Keeps the large type but hides no part of the station, for a lesson's step that points into a drawer. */
export function showWhole(wanted) {
  if (whole !== (whole = wanted)) project();
}

/** The same address, saying whether the view is on. */
export function projected(fragment) {
  const [name, query = ""] = fragment.split(/\?(.*)/);
  const parts = query.split("&").filter((part) => part && !/^projector\b/i.test(part));
  if (isOn()) parts.unshift("projector=1");
  return (name.length > 1 ? name : `#${stationAsked()[0]}`) + (parts.length ? `?${parts.join("&")}` : "");
}

export function watchProjector(onSwitch) {
  const toggle = () => {
    html.toggleAttribute("data-projector");
    project();
    scrollTo(0, 0);
    onSwitch();
  };
  button.onclick = toggle;
  addEventListener("keydown", (event) => {
    const inDialog = event.composedPath().some((node) => node.localName === "dialog");
    if (event.key === "Escape" && isOn() && !inDialog) toggle();
  });
  project();
}
