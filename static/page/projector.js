// The projector view. The address says whether it is on, and `<html data-projector>` follows.

const html = document.documentElement;
const button = document.getElementById("projector");
const isOn = () => html.hasAttribute("data-projector");

/** The project's styles, as every shadow root adopts them. */
export const sheet = new CSSStyleSheet();

/** No selector sees out of a shadow root, so styles say `@media projection`, which no browser matches unasked. */
export function project() {
  button.ariaPressed = isOn();
  for (const { cssRules } of [sheet, document.querySelector("link[rel=stylesheet]").sheet].filter(Boolean)) {
    for (const { media } of cssRules) {
      if (media?.[0] === "projection") media.mediaText = isOn() ? "projection, all" : "projection";
    }
  }
  dispatchEvent(new Event("resize")); // The type may have changed size.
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
