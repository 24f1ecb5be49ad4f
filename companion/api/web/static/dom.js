// Views describe elements with `h`, and `patch` changes the document to match.
//
// An element that is still wanted stays in the document. That is how typing, the caret, the focus, an on-screen
// keyboard, an open <details> or <select> and the scroll position survive a redraw, with no help from the views.

/**
 * Attributes, `on…` handlers and `--…` style variables. `class` may be a list, whose false entries are left out.
 * `key` names an element among its neighbours, for lists that change order. A new key makes a new element.
 * @typedef {Record<string, any>} Props
 */
/** @typedef {{tag: string, props: Props, children: View[]}} ElementView */
/** @typedef {ElementView | string | number | false | null | undefined | ViewList} View */
/** @typedef {{[index: number]: View, length: number, flat: unknown}} ViewList An array, in a form that may nest. */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, {slot: string, props: Props}>} */
const drawn = new WeakMap();

/** @type {EventTarget | null} */
let lastUsed = null;
for (const type of ["focusin", "input", "click", "submit"]) {
  addEventListener(type, (event) => (lastUsed = event.target), { capture: true });
}

/**
 * `h("p.note", {title}, ...children)`. The props are optional. A string is always text, never markup.
 * @param {string} selector
 * @param {...(Props | View)} rest
 * @returns {ElementView}
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const [first] = rest;
  const hasProps = first?.constructor === Object && !("tag" in Object(first));
  const props = /** @type {Props} */ (hasProps ? rest.shift() : {});
  const className = [classes, props.class].flat().filter(Boolean).join(" ");
  return { tag, props: { ...props, class: className || null }, children: /** @type {View[]} */ (rest) };
}

/**
 * @param {Element} parent
 * @param {View} children
 */
export function patch(parent, children) {
  const existing = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.slot, node]));
  const nodes = [...slots(children, "")].map(([slot, view]) => {
    const node = existing.get(slot) ?? create(view, parent);
    existing.delete(slot);
    update(node, slot, view);
    return node;
  });
  arrange(parent, nodes);
}

/**
 * Names each child by its place in the view's nested lists, or by its key. So a list that grows, or a part that
 * comes and goes, does not change the name of what follows it.
 * @param {View} view
 * @param {string} list The path of the list that holds the view.
 * @param {number} index
 * @returns {Generator<[string, ElementView | string]>}
 */
function* slots(view, list, index = 0) {
  if (Array.isArray(view)) {
    for (const [place, child] of view.entries()) yield* slots(child, `${list}/${index}`, place);
  } else if (view && typeof view === "object" && "tag" in view) {
    const { key } = view.props;
    yield [`${list}/${key == null ? index : `key ${key}`} ${view.tag}`, view];
  } else if (view || view === 0) {
    yield [`${list}/${index}`, String(view)];
  }
}

/**
 * @param {ElementView | string} view
 * @param {Element} parent
 */
function create(view, parent) {
  if (typeof view === "string") return new Text();
  return document.createElementNS(view.tag === "svg" ? SVG : parent.namespaceURI, view.tag);
}

/**
 * @param {ChildNode} node
 * @param {string} slot
 * @param {ElementView | string} view
 */
function update(node, slot, view) {
  if (typeof view === "string") {
    drawn.set(node, { slot, props: {} });
    if (node.nodeValue !== view) node.nodeValue = view;
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  const before = drawn.get(element)?.props ?? {};
  drawn.set(element, { slot, props: view.props });
  for (const name in { ...before, ...view.props }) {
    if (before[name] !== view.props[name]) setProp(element, name, view.props[name]);
  }
  patch(element, view.children);
  // After the children, because a <select> needs its options first.
  if ("value" in view.props) setValue(/** @type {HTMLInputElement} */ (element), String(view.props.value ?? ""));
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 */
function setProp(element, name, value) {
  if (name === "key" || name === "value") return;
  if (name.startsWith("on")) Object.assign(element, { [name]: value || null });
  else if (name.startsWith("--")) element.style.setProperty(name, value ?? "");
  else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

/**
 * A field belongs to the player while they are in it. The focus alone doesn't tell: in Safari it stays in the
 * field when a button is tapped, and that button may well change the field.
 * @param {HTMLInputElement} field
 * @param {string} value
 */
function setValue(field, value) {
  const beingEdited = field === document.activeElement && field === lastUsed;
  if (!beingEdited && field.value !== value) field.value = value;
}

/**
 * Moving a node takes it out of the document for an instant, so the others move round the one with the focus.
 * @param {Element} parent
 * @param {ChildNode[]} nodes
 */
function arrange(parent, nodes) {
  const wanted = new Set(nodes);
  for (const node of [...parent.childNodes]) {
    if (!wanted.has(node)) node.remove();
  }
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}
