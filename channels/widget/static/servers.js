// The two kinds of server behind the widget. `send` resolves to a list of replies.

class Refusal extends Error {}

const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("-");

async function post(url, body) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(45_000),
  });
  if (response.ok) return response.json();
  const { error } = await response.json().catch(() => ({}));
  if (!error && response.status >= 500) throw new Error(`status ${response.status}`);
  throw Object.assign(new Refusal(error ?? say("offline")), { status: response.status });
}

function askfewServer(address) {
  const call = (route, body) => post(new URL(route, address), body);
  return {
    address,
    greeting: "",
    // The server knows a message by its id, so sending it again is safe.
    pauses: [500, 2000],
    start: async () => (await call("conversations", {})).conversation,
    send: async (conversation, message) =>
      (await call("messages", { conversation, ...message })).replies,
    cameBack: (conversation) => call("returns", { conversation }).catch(() => {}),
  };
}

function rasaServer(address, greeting) {
  const reply = ({ text = "", image, buttons = [] }) => ({
    text,
    link: image,
    markdown: true,
    buttons: buttons.map(({ title, payload = title }) => ({
      title,
      payload,
      role: /^\/rate\{/.test(payload) ? "star" : "option",
    })),
  });
  return {
    address,
    greeting,
    // Rasa answers every delivery, so only the person may decide to send one again.
    pauses: [],
    start: async () => randomId(),
    send: async (sender, { text }) => (await post(address, { sender, message: text })).map(reply),
    cameBack() {},
  };
}
