// Small things that Python asks of the page: notices, downloads, the theme, and what this tab keeps.

const NOTICE_MS = 7000;
const MS_A_LETTER = 70;
const MOST_NOTICES = 3;

export function notify({ text, problem, lasting = problem, selectable }) {
  const list = document.getElementById("notices");
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const notice = element("div", { className: problem ? "notice problem" : "notice", role: problem ? "alert" : null });
  const close = () => notice.remove();
  notice.append(element("p", { textContent: text }));
  if (selectable) notice.append(element("input", { value: selectable, readOnly: true, ariaLabel: "Link" }));
  notice.append(element("button", { textContent: "×", ariaLabel: "Dismiss", className: "quiet", onclick: close }));
  for (const old of [...list.children]) if (old.firstChild.textContent === text) old.remove();
  list.append(notice);
  while (list.children.length > MOST_NOTICES) list.firstChild.remove();
  notice.querySelector("input")?.select();
  if (!lasting) setTimeout(close, Math.max(NOTICE_MS, MS_A_LETTER * text.length));
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The theme's colours by name, resolved, for drawing on a canvas. `--palette` in the CSS lists them. */
export function palette() {
  const probe = document.documentElement.appendChild(document.createElement("i"));
  const names = getComputedStyle(probe).getPropertyValue("--palette").trim().split(/\s+/);
  const colours = names.map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return Object.fromEntries(colours);
}

export const textScale = () => parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;

/** Calls back now, and again whenever the theme or the text size changes. */
export function watchTheme(callback) {
  const html = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const changed = () => dispatchEvent(new Event("themechange"));
  addEventListener("themechange", callback);
  systemIsDark.addEventListener("change", changed);
  let scale = textScale();
  addEventListener("resize", () => scale !== (scale = textScale()) && changed());
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#theme")) return;
    const dark = html.dataset.theme ? html.dataset.theme === "dark" : systemIsDark.matches;
    html.dataset.theme = dark ? "light" : "dark";
    changed();
    try {
      localStorage.setItem("qworkshop-theme", html.dataset.theme);
    } catch {} // The choice then lasts for this visit.
  });
  callback();
}

/** What this tab kept under a name before a reload. Empty if nothing. */
export function kept(name) {
  try {
    return sessionStorage.getItem(`qworkshop-${name}`) ?? "";
  } catch {
    return "";
  }
}

/** Returns whether the browser took it. */
export function keep(name, text) {
  try {
    sessionStorage.setItem(`qworkshop-${name}`, text);
    return true;
  } catch {
    return false;
  }
}
