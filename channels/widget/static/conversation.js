// What was said, kept for the life of the tab, and the one message that is on its way.

class Conversation {
  status = "idle"; // or "waiting", or "lost" when the pending message got no answer
  onchange = () => {};

  constructor(server) {
    this.server = server;
    this.key = `askfew:1:${server.address}`;
    this.state = { entries: [] };
    try {
      this.state = JSON.parse(sessionStorage.getItem(this.key)) ?? this.state;
    } catch {
      // Where storage is blocked, the chat lasts as long as the page.
    }
  }

  // The reply whose buttons are on offer: the latest with any, since the person last spoke.
  get asking() {
    const offers = (entry) => entry.prompt || entry.buttons.some(({ role }) => role !== "star");
    const entry = this.state.entries.findLast((each) => each.mine || offers(each));
    return entry?.mine ? undefined : entry;
  }

  // The boxes that are ticked at a question, which is named by its first option's payload.
  ticks(question) {
    return this.state.ticks?.question === question ? this.state.ticks.numbers : [];
  }

  save(changes) {
    Object.assign(this.state, changes);
    try {
      const recent = { ...this.state, entries: this.state.entries.slice(-200) };
      sessionStorage.setItem(this.key, JSON.stringify(recent));
    } catch {
      // As above.
    }
  }

  update(changes, refusal) {
    this.save(changes);
    this.onchange(refusal);
  }

  begin() {
    const { greeting } = this.server;
    if (this.state.pending) this.server.pauses.length ? this.deliver() : this.lose();
    else if (!this.state.entries.length && greeting !== undefined) this.send({ text: greeting });
  }

  restart() {
    this.status = "idle";
    this.state = { entries: [], open: true };
    this.update();
    this.begin();
  }

  // `shown` is the person's side of the transcript. Returns false while another is pending.
  send(message, shown) {
    if (this.state.pending) {
      this.deliver();
      return false;
    }
    if (shown) this.state.entries.push({ mine: true, text: shown });
    // What ended in an apology may yet have been kept, so the same words go under the same id.
    const { refused } = this.state;
    const same = refused?.text === message.text && `${refused.ticked}` === `${message.ticked}`;
    const id = same ? refused.id : randomId();
    Object.assign(this.state, { pending: { ...message, id }, refused: null });
    this.deliver();
    return true;
  }

  lose(reason = say("offline")) {
    Object.assign(this, { status: "lost", reason });
    this.update();
  }

  async deliver() {
    if (this.status === "waiting" || !this.state.pending) return;
    const { state } = this;
    this.status = "waiting";
    this.update();
    const outcome = await this.exchange(state, this.server.pauses).catch((error) => error);
    if (state !== this.state) return; // The person started again meanwhile.
    this.status = "idle";
    if (outcome instanceof Refusal) {
      if (state.entries.at(-1)?.mine) state.entries.pop();
      this.update({ pending: null, refused: state.pending }, outcome.message);
    } else if (outcome instanceof Outage) {
      this.lose(outcome.message);
    } else if (outcome instanceof Error) {
      console.warn(`askfew: ${this.server.address} cannot be reached from ${origin}.`);
      this.lose();
    } else {
      const rated = state.entries.find(({ buttons }) => starOf(buttons, outcome.rated));
      if (rated) rated.stars = starOf(rated.buttons, outcome.rated);
      this.update({ pending: null, entries: [...state.entries, ...outcome.replies] });
    }
  }

  async exchange(state, [pause, ...pauses]) {
    try {
      if (!state.id) {
        state.id = await this.server.start();
        this.update();
      }
      return await this.server.send(state.id, state.pending);
    } catch (error) {
      if (error.status === 401) state.id = null; // The server has a new signing key.
      if (!pause || (error instanceof Refusal && error.status !== 401)) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
      return this.exchange(state, pauses);
    }
  }
}

const withRole = (buttons = [], wanted) => buttons.filter(({ role }) => role === wanted);
const starOf = (buttons, text) =>
  withRole(buttons, "star").findIndex(({ payload }) => payload === text) + 1;
