// Views describe elements with `h`. `patch` changes only what differs, so taps, focus and typing survive.

const SVG = "http://www.w3.org/2000/svg";

/** h("p.note", {title}, ...children). A string is always text, and a false child keeps its place. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const given = children[0]?.constructor === Object && !children[0].tag ? children.shift() : {};
  const names = [...classes, ...[given.class].flat()].filter(Boolean).join(" ");
  return { tag, props: { ...given, class: names || null }, children };
}

export function patch(parent, children) {
  const views = [children].flat(Infinity);
  views.forEach((view, index) => {
    const old = parent.childNodes[index];
    const fits = old && old.view?.tag === view?.tag && old.view?.props.key === view?.props?.key;
    const node = fits ? old : create(view, parent);
    update(node, view);
    if (!old) parent.append(node);
    else if (!fits) old.replaceWith(node);
  });
  while (parent.childNodes[views.length]) parent.lastChild.remove();
}

function create(view, parent) {
  if (!view?.tag) return new Text();
  return document.createElementNS(view.tag === "svg" ? SVG : parent.namespaceURI, view.tag);
}

function update(node, view) {
  if (!view?.tag) {
    const text = view || view === 0 ? String(view) : "";
    if (node.data !== text) node.data = text;
    return;
  }
  const before = node.view?.props ?? {};
  node.view = view;
  for (const name in { ...before, ...view.props }) {
    if (before[name] !== view.props[name]) assign(node, name, view.props[name]);
  }
  patch(node, view.children);
}

function assign(node, name, value) {
  if (name === "key") return;
  if (name.startsWith("on")) node[name] = value || null;
  else if (name.startsWith("--")) node.style.setProperty(name, value ?? "");
  else if (name === "value") {
    if (node.value !== String(value)) node.value = value ?? "";
  } else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value);
}
