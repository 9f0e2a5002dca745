// Text becomes DOM nodes and never HTML, so no message can carry a script or a style.

function h(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

const ICONS = {
  open: "M12 3.5a8.5 8.5 0 1 1-4 16l-4.5 1 1-4.5a8.5 8.5 0 0 1 7.5-12.5M8.5 12l2.5 2.5 4.5-5",
  close: "M6 6l12 12M18 6 6 18",
  restart: "M4.5 13a7.5 7.5 0 1 0 2-6L4 9.5M4 4.5v5h5",
  send: "M12 19V5M6 11l6-6 6 6",
  away: "M8 16l8-8M9 8h7v7",
  star: "m12 3 2.8 5.7 6.2.9-4.5 4.4 1.1 6.2-5.6-3-5.6 3 1.1-6.2L3 9.6l6.2-.9z",
};

function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.ariaHidden = true;
  svg.appendChild(path).setAttribute("d", ICONS[name]);
  return svg;
}

const button = (attributes, ...children) =>
  h("button", { type: "button", ...attributes }, ...children);
const spoken = (text) => h("span", { class: "spoken" }, text);
const say = (phrase, values = {}) =>
  SETTINGS.phrases[phrase].replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);

function anchor(href, label, attributes = {}) {
  if (!/^(https?:\/\/|mailto:|tel:)/i.test(href)) return h("span", {}, label);
  const away = { href, target: "_blank", rel: "noopener noreferrer", ...attributes };
  return h("a", away, label, spoken(` (${say("new_tab")})`));
}

const ADDRESS = /(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)'])/;
const linked = (text) => text.split(ADDRESS).map((part, i) => (i % 2 ? anchor(part, part) : part));
const plain = (text) => text.split("\n\n").map((paragraph) => h("p", {}, linked(paragraph)));

// Each span has a bounded length, which keeps the search linear in the text.
const SPANS = [
  [/\\([!-/:-@[-`{-~])/, (sign) => sign],
  [/`([^`\n]{1,500})`/, (code) => h("code", {}, code)],
  [/!?\[([^[\]\n]{1,300})\]\(((?:[^\s()]|\([^\s()]{0,99}\)){1,2000})\)/,
    (label, href) => anchor(href, label)],
  [ADDRESS, (href) => anchor(href, href)],
  [/\*\*(\S.{0,500}?)\*\*(?!\*)/, (text) => h("strong", {}, inline(text))],
  [/(?<![\w*])[*_]([^\s*_][^*_\n]{0,500})[*_](?![\w*])/, (text) => h("em", {}, inline(text))],
];
const ANY_SPAN = new RegExp(SPANS.map(([pattern]) => pattern.source).join("|"), "g");

function inline(text) {
  const nodes = [];
  let from = 0;
  for (const { 0: source, index } of text.matchAll(ANY_SPAN)) {
    const [pattern, build] = SPANS.find(([each]) => each.exec(source)?.[0] === source);
    nodes.push(text.slice(from, index), build(...pattern.exec(source).slice(1)));
    from = index + source.length;
  }
  return [...nodes, text.slice(from)];
}

function prose(text) {
  const blocks = [];
  let open = null;
  for (const line of text.split(/\r?\n/)) {
    const [, bullet, number, heading, rest] = /^\s*(?:([-*+] )|(\d+)[.)] |(#+ ))?(.*)/.exec(line);
    const tag = bullet ? "ul" : number ? "ol" : "p";
    if (!rest) {
      open = null;
      continue;
    }
    if (open?.localName !== tag) blocks.push((open = h(tag, number && { start: number })));
    else if (tag === "p") open.append("\n");
    open.append(h(tag !== "p" ? "li" : heading ? "strong" : "span", {}, inline(rest)));
  }
  return blocks;
}

const markdown = (text) =>
  text.split(/^```.*\n?/m).flatMap((part, i) => (i % 2 ? h("pre", {}, part) : prose(part)));
