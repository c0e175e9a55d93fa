// Brings the page up to date in place, so that the focus, the scrolling and what is being typed all stay.

export const boxesOf = (form) => [...form.querySelectorAll("input[name]:not([type=hidden])")];
export const isEdited = (form) => form.method === "post" && boxesOf(form).some((box) => box.value !== box.defaultValue);

// `answered` is the form that the server has just answered. Its target is renewed even if it is being edited.
export async function redraw(answered) {
  const reply = await fetch(location.href);
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("page");
  if (fresh) update(document.getElementById("page"), fresh, answered);
}

function update(old, fresh, answered) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-keep") || (!old.contains(answered) && old.isEqualNode(fresh))) return;
  // An edit was begun on what the form showed then. With its old target, the server can tell if that has changed.
  if (old.matches("form") && old !== answered && isEdited(old)) return;
  updateAttributes(old, fresh);

  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((node) => node.id));
  for (const child of [...old.children]) {
    if (child.id && !ids.has(child.id)) child.remove();
  }
  let place = old.firstChild;
  for (const node of wanted) {
    const match = matchOf(node, place);
    if (match) {
      while (place !== match) place = removeAndStep(place);
      update(match, node, answered);
      place = match.nextSibling;
    } else {
      old.insertBefore(node, place);
    }
  }
  while (place) place = removeAndStep(place);
}

// The node from `place` on that `node` is the new state of. One without an id is not looked for past one with.
function matchOf(node, place) {
  for (let other = place; other; other = other.nextSibling) {
    if (other.nodeName === node.nodeName && other.id === node.id) return other;
    if (!node.id && (other.id || node.nodeType !== Node.ELEMENT_NODE)) return null;
  }
  return null;
}

function removeAndStep(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

// These belong to the reader, not to the server.
const OWN_ATTRIBUTES = ["open", "data-refused", "data-later"];

function updateAttributes(old, fresh) {
  const follows = old.matches("input:not([type=file])") && old.value === old.defaultValue;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (OWN_ATTRIBUTES.includes(name)) continue;
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    else if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
  }
  if (follows && old.value !== old.defaultValue) old.value = old.defaultValue;
}
