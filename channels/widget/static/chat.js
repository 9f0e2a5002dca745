// The chat on the page: a launcher and its panel, or with data-page the whole window.

const { dataset: options, src } = document.currentScript;
const fullPage = "page" in options;
const server = options.rasa ? rasaServer(options.rasa, options.greeting) : askfewServer(src);
const conversation = new Conversation(server);
const drawn = new Map();
let offer = null;

const iconButton = (name, onclick) =>
  button({ class: `round ${name}`, "aria-label": say(name), title: say(name), onclick }, icon(name));

const log = h("div", { role: "log", "aria-label": say("conversation") });
const status = h("div", { role: "status" });
const scroller = h("div", { class: "scroller", tabindex: 0 }, log, status);
const steps = h("div", { class: "steps" });
const unit = h("span", { class: "unit", id: "unit" });
const input = h("input", { autocomplete: "off", enterkeyhint: "send", dir: "auto",
  "aria-describedby": "unit", oninput: () => offer?.narrow(input.value) });
const keep = button({ class: "chip", onclick: () => settleRestart(false) }, say("restart_no"));
const restarting = h("div", { class: "restarting", role: "group", "aria-labelledby": "sure", hidden: "" },
  h("p", { id: "sure" }, say("restart_question")),
  button({ class: "chip solid", onclick: () => settleRestart(true) }, say("restart_yes")), keep);
const launcher = iconButton("open", () => show(!conversation.state.open));
const panel = h(fullPage ? "main" : "section",
  { class: "panel", "aria-label": say("title"), ...(!fullPage && { role: "dialog" }) },
  h("header", {},
    h("span", { class: "mark" }, icon("open")),
    h("div", {}, h(fullPage ? "h1" : "h2", {}, say("title")), h("p", {}, say("subtitle"))),
    iconButton("restart", askToRestart),
    !fullPage && iconButton("close", () => show(false))),
  restarting,
  steps,
  scroller,
  h("form", { onsubmit: submit }, input, unit, iconButton("send", submit)));

function submit(event) {
  event.preventDefault();
  const text = input.value.trim();
  if (offer?.ticked.length) {
    input.value = offer.takeText(text);
    scroller.scrollTop = scroller.scrollHeight;
  } else if (text && conversation.send({ text }, text)) input.value = "";
}

function askToRestart() {
  if (!conversation.state.entries.some(({ mine }) => mine)) return settleRestart(true);
  restarting.hidden = false;
  keep.focus();
}

function settleRestart(wanted) {
  restarting.hidden = true;
  if (wanted) conversation.restart();
  refocus();
}

// On a touch screen, focusing the input would cover the options with a keyboard.
const refocus = () =>
  (matchMedia("(pointer: coarse)").matches ? scroller : input).focus({ preventScroll: true });

function choose(message, shown) {
  if (shown && offer?.long) input.value = "";
  conversation.send(message, shown);
  refocus();
}

function stars({ text, buttons }) {
  const star = ({ payload }, i) =>
    button({ "aria-label": say("stars", { stars: i + 1 }), onclick: () => choose({ text: payload }) },
      icon("star"));
  const row = withRole(buttons, "star").map(star);
  return row.length && h("div", { class: "stars", role: "group", "aria-label": text }, row);
}

function bubble(entry) {
  const { mine, text, link, skill } = entry;
  const body = !text ? [] : mine ? h("p", {}, text) : entry.markdown ? markdown(text) : plain(text);
  return h("div", { class: `entry ${mine ? "mine" : entry.outcome ? "outcome" : ""}` },
    skill && h("span", { class: "skill" }, skill),
    mine && spoken(`${say("you")}: `),
    (text || link) && h("div", { class: "bubble", dir: "auto" }, body,
      link && anchor(link, [say("link"), icon("away")], { class: "link" }), stars(entry)));
}

// Only what changed is touched, since a screen reader reads out all that is added to the log.
function drawEntries() {
  const entries = new Set(conversation.state.entries);
  let first;
  for (const [entry, node] of drawn) if (!entries.has(entry) && drawn.delete(entry)) node.remove();
  for (const entry of entries) {
    if (!drawn.has(entry)) {
      drawn.set(entry, log.appendChild(bubble(entry)));
      first ??= drawn.get(entry);
    }
    if (!entry.stars) continue;
    drawn.get(entry).querySelectorAll(".stars button").forEach((star, i) => {
      star.disabled = true;
      star.ariaPressed = i + 1 === entry.stars;
    });
  }
  return first;
}

function drawQuestion(entry) {
  if (entry !== offer?.entry) {
    offer?.node.remove();
    offer = entry && new Choices(entry, conversation, choose);
    drawn.get(entry)?.append(offer.node);
  }
  // The progress and the keyboard hold still between questions.
  if (conversation.state.pending) return;
  const prompt = entry?.prompt;
  const number = prompt?.kind === "number";
  const hint = offer?.long ? "filter" : number ? "number" : prompt ? "answer" : "message";
  input.placeholder = input.ariaLabel = say(hint);
  // A phone's keypad has no minus sign.
  const contact = { email: "email", phone: "tel" }[prompt?.kind];
  input.inputMode = contact ?? (number && (prompt.low ?? -1) >= 0 ? "decimal" : "text");
  input.autocomplete = contact ?? "off";
  unit.textContent = prompt?.unit ?? "";
  steps.hidden = !prompt;
  steps.textContent = prompt ? say("progress", prompt) : "";
  if (prompt) steps.style.setProperty("--done", prompt.step / prompt.steps);
}

function drawStatus(refusal) {
  const notice = (...children) => h("p", { class: "notice" }, ...children);
  const retry = button({ onclick: () => {
    conversation.state.pending ? conversation.deliver() : conversation.begin();
    refocus();
  } }, say("retry"));
  if (refusal) {
    const { text } = conversation.state.refused;
    status.replaceChildren(notice(refusal, !drawn.size && retry));
    if (!text.startsWith("/")) input.value ||= text;
  } else if (conversation.status === "lost") {
    status.replaceChildren(notice(conversation.reason, retry));
  } else if (conversation.status === "waiting") {
    status.replaceChildren(h("p", { class: "typing" }, h("i"), h("i"), h("i"), spoken(say("typing"))));
  } else {
    status.replaceChildren();
  }
}

function draw(refusal) {
  const open = fullPage || Boolean(conversation.state.open);
  const fresh = drawn.size > 0;
  panel.hidden = !open;
  panel.ariaModal = coversThePage() || null;
  launcher.ariaExpanded = open;
  launcher.title = launcher.ariaLabel = say(open ? "close" : "open");
  const first = drawEntries();
  drawQuestion(conversation.asking);
  drawStatus(refusal);
  // A reply taller than the panel is shown from its start.
  scroller.scrollTop = fresh && first ? first.offsetTop - 12 : scroller.scrollHeight;
}

function show(open) {
  restarting.hidden = true;
  conversation.update({ open });
  if (!open) return launcher.focus();
  conversation.begin();
  refocus();
}

// On a small screen, the styles spread the open panel over the whole page.
const coversThePage = () => !fullPage && !panel.hidden && getComputedStyle(panel).position === "fixed";

function keepFocusInside(event) {
  if (event.key !== "Tab" || !coversThePage()) return;
  const stops = [...panel.querySelectorAll("a, :enabled, [tabindex]")].filter((node) => node.checkVisibility());
  if (event.shiftKey) stops.reverse();
  if (panel.matches(":focus-within") && !stops.at(-1).matches(":focus")) return;
  event.preventDefault();
  stops[0].focus();
}

function mount() {
  const host = h("askfew-chat");
  const sheet = new CSSStyleSheet();
  const theme = options.theme ?? SETTINGS.theme;
  const root = h("div", { class: `root ${theme} ${fullPage ? "page" : "corner"}`,
    lang: SETTINGS.language, dir: "auto" }, panel, !fullPage && launcher);
  root.style.setProperty("--configured", options.accent ?? SETTINGS.accent);
  // The host page's keyboard shortcuts must not fire while someone types here.
  root.onkeyup = root.onkeypress = root.onkeydown = (event) => {
    event.stopPropagation();
    if (event.type !== "keydown" || event.key !== "Escape") return;
    if (!restarting.hidden) settleRestart(false);
    else if (!fullPage) show(false);
  };
  addEventListener("keydown", keepFocusInside, true);
  // The second half of a double click would land on the next question's options.
  log.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
  sheet.replaceSync(STYLES);
  host.attachShadow({ mode: "open" }).append(root);
  host.shadowRoot.adoptedStyleSheets = [sheet];
  document.body.append(host);

  conversation.onchange = draw;
  draw();
  if (fullPage) show(true);
  else if (conversation.state.open) conversation.begin();
  addEventListener("online", () => server.pauses.length && conversation.deliver());
  // A phone's keyboard shortens the panel, and must not hide the open question.
  addEventListener("resize", () => input.matches(":focus") && (scroller.scrollTop = 1e9));
  document.addEventListener("visibilitychange", () => {
    const { id, entries } = conversation.state;
    if (!document.hidden && entries.some(({ link }) => link)) server.cameBack(id);
  });
}

if (document.body) mount();
else addEventListener("DOMContentLoaded", mount);
