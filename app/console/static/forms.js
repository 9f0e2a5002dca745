
// Sends the forms that teach without leaving the page, so that it stays where it was scrolled to.
async function send(address, fields) {
  const body = new URLSearchParams(fields);
  const response = await fetch(location.origin + address, { method: "POST", body });
  if (response.ok) return new DOMParser().parseFromString(await response.text(), "text/html");
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The server replied ${response.status}. Load the page again.`);
}

function complain({ message }) {
  const outcome = document.querySelector("#outcome");
  Object.assign(outcome, { className: "note bad", textContent: message });
}

async function find(form) {
  const words = form.elements.find.value;
  const page = words.trim() && (await send("/console/find", { find: words, from: "explain" }));
  if (words !== form.elements.find.value) return;
  form.querySelector(".found").replaceChildren(...(page ? page.querySelector(".found").children : []));
}

async function act(form, button) {
  const main = document.querySelector("main");
  const [place, top] = [[...document.forms].indexOf(form), scrollY];
  const sending = send(form.getAttribute("action"), new FormData(form, button));
  main.inert = true;
  const fresh = (await sending.finally(() => (main.inert = false))).querySelector("main");
  const outcome = fresh.querySelector("#outcome");
  const words = [...outcome.childNodes];
  outcome.replaceChildren();
  main.replaceWith(fresh);
  scrollTo(scrollX, top);
  document.forms[Math.min(place, document.forms.length - 1)]?.focus({ preventScroll: true });
  outcome.append(...words); // A screen reader announces only what is added to a status.
}

let typing;
document.addEventListener("input", ({ target }) => {
  if (target.name !== "find") return;
  clearTimeout(typing);
  typing = setTimeout(() => find(target.form).catch(complain), 150);
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches(".teaching")) return;
  event.preventDefault();
  (submitter.closest(".find") ? find(form) : act(form, submitter)).catch(complain);
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".tick")) return;
  const boxes = [...target.form.querySelectorAll(".wordings input")];
  const all = boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = !all;
});
