// Describes elements, and changes the document in place to match, so that focus and the phone's
// keyboard stay where they are. Text only ever becomes a text node, never markup.

const PROPERTIES = new Set(["value", "checked", "open"]);

// Returns the description of an element, such as h("button.primary", {onclick}, "Go").
// A child that is false or null becomes empty text, so that its siblings keep their places.
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const first = children[0];
  const hasProps = first?.constructor === Object && !first.tag;
  const props = hasProps ? { ...children.shift() } : {};
  props.class = [...classes, props.class].filter(Boolean).join(" ") || null;
  return { tag: tag || "div", props, children: children.flat() };
}

// Wraps a view so that it runs again only when an argument has changed. A large league has too
// many cards to describe at every keystroke.
export function memoised(describe) {
  let last = { given: [] };
  return (...given) => {
    const isAsBefore = given.every((argument, n) => argument === last.given[n]);
    if (!isAsBefore) last = { given, description: describe(...given) };
    return last.description;
  };
}

export function paint(parent, children) {
  let node = parent.firstChild;
  for (const child of children) {
    const fitting = node && fits(node, child) ? node : createNode(child);
    if (fitting !== node) node ? node.replaceWith(fitting) : parent.append(fitting);
    update(fitting, child);
    node = fitting.nextSibling;
  }
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

function fits(node, child) {
  if (!child?.tag) return node.nodeType === Node.TEXT_NODE;
  return node.localName === child.tag && node.props.key === child.props.key;
}

function createNode(child) {
  if (!child?.tag) return document.createTextNode("");
  return Object.assign(document.createElement(child.tag), { props: {} });
}

function update(node, child) {
  if (!child?.tag) {
    const text = child === 0 ? "0" : String(child || "");
    if (node.data !== text) node.data = text;
    return;
  }
  if (node.props === child.props) return; // the very same description
  paint(node, child.children); // first, as a list's value needs its options
  for (const name of Object.keys({ ...node.props, ...child.props })) {
    set(node, name, child.props[name]);
  }
  node.props = child.props;
}

function set(element, name, value) {
  if (name.startsWith("on")) element[name] = value ?? null;
  else if (PROPERTIES.has(name)) {
    if (value !== undefined && (element[name] !== value || !(name in element.props))) {
      element[name] = value;
    }
  } else if (value === element.props[name] || name === "key") return;
  else if (name.startsWith("--")) element.style.setProperty(name, value ?? "");
  else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
  else if (value == null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}
