// Keeps the figures fresh, except while someone is reading them with the keyboard or a selection.
const pause = document.querySelector("#pause");
const state = document.querySelector("#state");
const live = () => document.querySelector("#live");
const busy = () =>
  document.hidden || live().matches(":has(:focus-visible)") || !getSelection().isCollapsed;

async function refresh() {
  const response = await fetch(location.origin + location.pathname + location.search);
  if (!response.ok) throw new Error(response.status);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const before = [...live().querySelectorAll(".scroll, details")];
  const kept = before.map(({ scrollLeft, open }) => ({ open, scrollLeft }));
  live().replaceWith(fresh.querySelector("#live"));
  live().querySelectorAll(".scroll, details").forEach((part, n) => Object.assign(part, kept[n]));
}

async function follow() {
  if (pause.ariaPressed === "false" && !busy()) {
    state.textContent = await refresh().then(
      () => "",
      () => "The server does not answer, so these figures are old.",
    );
  }
  setTimeout(follow, 5000);
}

if (pause) {
  pause.hidden = false;
  pause.onclick = () => (pause.ariaPressed = pause.ariaPressed === "false");
  setTimeout(follow, 5000);
}
