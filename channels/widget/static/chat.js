// The chat on the page: a launcher and its panel, or with data-page the whole window.

const LONG_LIST = 12;
const { dataset: options, src } = document.currentScript;
const fullPage = "page" in options;
const server = options.rasa ? rasaServer(options.rasa, options.greeting) : askfewServer(src);
const talk = new Conversation(server);
const drawn = new Map();
let offer = {};

const button = (attributes, ...children) =>
  h("button", { type: "button", ...attributes }, ...children);
const iconButton = (name, onclick) =>
  button({ class: `round ${name}`, "aria-label": say(name), title: say(name), onclick }, icon(name));

const log = h("div", { role: "log", "aria-label": say("conversation") });
const status = h("div", { role: "status" });
const scroller = h("div", { class: "scroller", tabindex: 0 }, log, status);
const steps = h("div", { class: "steps" });
const unit = h("span", { class: "unit", id: "unit" });
const input = h("input", { autocomplete: "off", enterkeyhint: "send", dir: "auto",
  "aria-describedby": "unit", oninput: narrow });
const launcher = iconButton("open", () => show(!talk.state.open));
const panel = h(fullPage ? "main" : "section",
  { class: "panel", "aria-label": say("title"), ...(!fullPage && { role: "dialog" }) },
  h("header", {},
    h("span", { class: "mark" }, icon("open")),
    h("div", {}, h(fullPage ? "h1" : "h2", {}, say("title")), h("p", {}, say("subtitle"))),
    iconButton("restart", () => talk.restart()),
    !fullPage && iconButton("close", () => show(false))),
  steps,
  scroller,
  h("form", { onsubmit: submit }, input, unit, iconButton("send", submit)));

function submit(event) {
  event.preventDefault();
  const text = input.value.trim();
  if (text && talk.send({ text }, text)) input.value = "";
}

// Typing narrows a long list of options.
function narrow() {
  const wanted = input.value.trim().toLowerCase();
  for (const chip of log.querySelectorAll(".long .chip")) {
    chip.hidden = !chip.textContent.toLowerCase().includes(wanted);
  }
}

// On a touch screen, focusing the input would cover the options with a keyboard.
const refocus = () =>
  (matchMedia("(pointer: coarse)").matches ? scroller : input).focus({ preventScroll: true });

function choose(message, shown) {
  if (shown && offer.long) input.value = "";
  talk.send(message, shown);
  refocus();
}

function choices({ text, buttons, prompt }) {
  const listed = withRole(buttons, "option");
  const controls = withRole(buttons, "control");
  const many = prompt?.kind === "multi";
  const ticked = new Set();
  const plainButton = (kind) => ({ title, payload }) =>
    button({ class: kind, onclick: () => choose({ text: payload }, title) }, title);
  const tickBox = ({ title }, i) => {
    const onchange = () => ticked.delete(i + 1) || ticked.add(i + 1);
    return h("label", { class: "chip" }, h("input", { type: "checkbox", onchange }), title);
  };
  const finish = () => {
    const titles = [...ticked].map((number) => listed[number - 1].title);
    choose({ text: listed[0].payload, ticked: [...ticked] }, titles.join(", ") || say("none"));
  };
  // The first control of such a question is its Done.
  const done = many && button({ class: "chip solid", onclick: finish }, controls.shift().title);
  const long = listed.length > LONG_LIST;
  const node = h("div", { class: "choices", role: "group", "aria-label": text },
    h("div", { class: long ? "long" : "" }, listed.map(many ? tickBox : plainButton("chip"))),
    h("div", {}, done, controls.map(plainButton("quiet"))));
  return { node, long };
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
  const body = mine ? h("p", {}, text) : entry.markdown ? markdown(text) : plain(text);
  return h("div", { class: `entry ${mine ? "mine" : entry.outcome ? "outcome" : ""}` },
    skill && h("span", { class: "skill" }, skill),
    mine && spoken(`${say("you")}: `),
    h("div", { class: "bubble", dir: "auto" }, body,
      link && anchor(link, [say("link"), icon("away")], { class: "link" }), stars(entry)));
}

// Only what changed is touched, since a screen reader reads out all that is added to the log.
function drawEntries() {
  const entries = new Set(talk.state.entries);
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
  if (entry !== offer.entry) {
    offer.node?.remove();
    offer = entry ? { entry, ...choices(entry) } : {};
    drawn.get(entry)?.append(offer.node);
  }
  if (talk.state.pending) return; // The progress and the keyboard hold still between questions.
  const prompt = entry?.prompt;
  const number = prompt?.kind === "number";
  const hint = offer.long ? "filter" : number ? "number" : prompt ? "answer" : "message";
  input.placeholder = input.ariaLabel = say(hint);
  // A phone's keypad has no minus sign.
  input.inputMode = number && (prompt.low ?? -1) >= 0 ? "decimal" : "text";
  unit.textContent = prompt?.unit ?? "";
  steps.hidden = !prompt;
  steps.textContent = prompt ? say("progress", prompt) : "";
  if (prompt) steps.style.setProperty("--done", prompt.step / prompt.steps);
}

function drawStatus(refusal) {
  const notice = (...children) => h("p", { class: "notice" }, ...children);
  const retry = () => {
    talk.deliver();
    refocus();
  };
  if (refusal) {
    const { text } = talk.state.refused;
    status.replaceChildren(notice(refusal));
    if (!text.startsWith("/")) input.value ||= text;
  } else if (talk.status === "lost") {
    status.replaceChildren(notice(say("offline"), button({ onclick: retry }, say("retry"))));
  } else if (talk.status === "waiting") {
    status.replaceChildren(h("p", { class: "typing" }, h("i"), h("i"), h("i"), spoken(say("typing"))));
  } else {
    status.replaceChildren();
  }
}

function draw(refusal) {
  const open = fullPage || Boolean(talk.state.open);
  const fresh = drawn.size > 0;
  panel.hidden = !open;
  launcher.ariaExpanded = open;
  launcher.title = launcher.ariaLabel = say(open ? "close" : "open");
  const first = drawEntries();
  drawQuestion(talk.asking);
  drawStatus(refusal);
  // A reply taller than the panel is shown from its start.
  scroller.scrollTop = fresh && first ? first.offsetTop - 12 : scroller.scrollHeight;
}

function show(open) {
  talk.update({ open });
  if (!open) return launcher.focus();
  talk.begin();
  refocus();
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
    if (event.type === "keydown" && event.key === "Escape" && !fullPage) show(false);
  };
  // The second half of a double click would land on the next question's options.
  log.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
  sheet.replaceSync(STYLES);
  host.attachShadow({ mode: "open" }).append(root);
  host.shadowRoot.adoptedStyleSheets = [sheet];
  document.body.append(host);

  talk.onchange = draw;
  draw();
  if (fullPage) show(true);
  else if (talk.state.open) talk.begin();
  addEventListener("online", () => server.pauses.length && talk.deliver());
  // A phone's keyboard shortens the panel, and must not hide the open question.
  addEventListener("resize", () => input.matches(":focus") && (scroller.scrollTop = 1e9));
  document.addEventListener("visibilitychange", () => {
    const { id, entries } = talk.state;
    if (!document.hidden && entries.some(({ link }) => link)) server.cameBack(id);
  });
}

if (document.body) mount();
else addEventListener("DOMContentLoaded", mount);
