// The two kinds of server behind the widget. `send` resolves to `replies`, and after a rating to
// `rated`, the payload of the star that is stored.

class Refusal extends Error {}
// A proxy answered in the server's place, so the message may or may not have arrived.
class Outage extends Error {}

const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("-");

async function post(url, body, headers) {
  const response = await fetch(url, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(45_000),
  });
  if (response.ok) return response.json();
  const { status } = response;
  const { error } = await response.json().catch(() => ({}));
  const reason = error ?? say({ 413: "too_long", 429: "too_fast" }[status] ?? "unavailable");
  console.warn(`askfew: ${url} answered ${status}. ${reason}`);
  throw Object.assign(new (!error && status >= 500 ? Outage : Refusal)(reason), { status });
}

function askfewServer(address) {
  // With no JSON header the browser sends no preflight, whose refusal a page could not read.
  const call = (route, body) => post(new URL(route, address), body);
  return {
    address,
    greeting: "",
    // The server knows a message by its id, so sending it again is safe.
    pauses: [500, 2000],
    start: async () => (await call("conversations", {})).conversation,
    send: (conversation, message) => call("messages", { conversation, ...message }),
    cameBack: (conversation) => call("returns", { conversation }).catch(() => {}),
  };
}

function rasaServer(address, greeting) {
  const reply = ({ text = "", image, attachment, buttons = [] }) => ({
    text,
    link: [image, attachment, attachment?.payload?.url, attachment?.payload?.src]
      .find((each) => /^https?:/i.test(each)),
    markdown: true,
    buttons: buttons.map(({ title, payload = title }) => ({
      title,
      payload,
      role: /^\/rate\{/.test(payload) ? "star" : "option",
    })),
  });
  let latest = [];
  async function send(sender, { text }) {
    const sent = await post(address, { sender, message: text }, { "Content-Type": "application/json" });
    // Rasa does not say which rating is stored. A click is, if nothing was said since the stars.
    const rated = latest.some(({ buttons }) => starOf(buttons, text)) ? text : null;
    latest = sent.map(reply).filter((each) => each.text || each.link || each.buttons.length);
    return { replies: sent.length && !latest.length ? [reply({ text: say("not_shown") })] : latest, rated };
  }
  return {
    address,
    greeting,
    // Rasa answers every delivery, so only the person may decide to send one again.
    pauses: [],
    start: async () => randomId(),
    send,
    cameBack() {},
  };
}
