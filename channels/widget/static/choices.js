// The options and controls under a question.

const LONG_LIST = 12;
const folded = (text) => text.trim().toLowerCase().replace(/[.!]+$/, "");

class Choices {
  constructor(entry, conversation, choose) {
    const { text, buttons, prompt } = entry;
    const controls = withRole(buttons, "control");
    Object.assign(this, { entry, conversation, choose, listed: withRole(buttons, "option"), boxes: [] });
    const plainButton = (kind) => ({ title, payload }) =>
      button({ class: kind, dir: "auto", onclick: () => choose({ text: payload }, title) }, title);
    // The first control of such a question is its Done.
    this.done = prompt?.kind === "multi" &&
      button({ class: "chip solid", onclick: () => this.finish() }, controls.shift().title);
    this.long = this.listed.length > LONG_LIST;
    this.chips = this.listed.map(this.done ? this.tickBox.bind(this) : plainButton("chip"));
    this.controls = [this.done, ...controls.map(plainButton("quiet"))].filter(Boolean);
    this.hint = h("p", { class: "hint", "aria-live": "polite" });
    this.node = h("div", { class: "choices", role: "group", "aria-label": text },
      h("div", { class: this.long ? "long" : "" }, this.chips), this.hint, h("div", {}, this.controls));
  }

  get ticked() {
    return this.boxes.flatMap((box, i) => (box.checked ? i + 1 : []));
  }

  tickBox({ title }, i) {
    const question = this.listed[0].payload;
    const alone = (index) => this.entry.exclusive?.includes(index + 1);
    const onchange = () => {
      this.boxes.forEach((other, j) => (other.checked &&= i === j || !(alone(i) || alone(j))));
      this.conversation.save({ ticks: { question, numbers: this.ticked } });
    };
    this.boxes[i] = h("input", { type: "checkbox", onchange });
    this.boxes[i].checked = this.conversation.ticks(question).includes(i + 1);
    return h("label", { class: "chip", dir: "auto" }, this.boxes[i], title);
  }

  finish() {
    const { ticked, listed } = this;
    const titles = ticked.map((number) => listed[number - 1].title);
    this.choose({ text: listed[0].payload, ticked }, titles.join(", ") || say("none"));
  }

  // Typing narrows a long list of options.
  narrow(text) {
    for (const chip of this.long ? this.chips : []) {
      chip.hidden = !chip.textContent.toLowerCase().includes(folded(text));
    }
    const nothing = this.long && this.chips.every((chip) => chip.hidden);
    this.hint.textContent = nothing ? say("no_match") : "";
  }

  // The server would read text as the whole answer, so while boxes are ticked it is read here.
  // Returns what should stay in the input.
  takeText(text) {
    const named = (node) => folded(node.textContent) === folded(text);
    const box = this.boxes[this.chips.findIndex(named)];
    const control = text ? this.controls.find(named) : this.done;
    const searched = this.long && this.chips.some((chip) => !chip.hidden);
    if (box?.checked === false) box.click();
    else if (!box) control?.click();
    this.narrow("");
    this.hint.textContent = say("ticks_kept", { done: this.done.textContent });
    return box || control || searched ? "" : text;
  }
}
