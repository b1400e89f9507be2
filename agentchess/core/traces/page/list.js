// The words: the folded list of a decision, and the panel that tells the present step in full.
// Whatever an agent wrote goes into the page as a text node, never as markup.

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(label, action) {
  const made = element("button", "", label);
  made.addEventListener("click", (event) => {
    event.stopPropagation();
    action();
  });
  return made;
}

function factsOf(node) {
  if (node.level === MESSAGE) return `#${node.order}`;
  return [counted(node.shown.length, "message"), node.time].filter(Boolean).join(" · ");
}

/** `isOpen`, `toggle` and `choose` each take a node. */
function drawList(list, decision, current, { isOpen, toggle, choose }) {
  const rows = document.createDocumentFragment();
  const add = (node, depth) => {
    const row = element("div", "row");
    row.style.setProperty("--depth", depth);
    row.addEventListener("click", () => choose(node));
    rows.append(row);
    // A phase of one round opens straight into its messages.
    const only = node.level === PHASE && node.children.length === 1 ? node.children[0] : node;
    row.setAttribute("aria-current", current === node || current === only);
    const facts = element("span", "facts", factsOf(node));
    if (node.level === MESSAGE) {
      row.classList.add("message", node.kind);
      row.append(facts, element("span", "words", `${node.route} `, element("b", "", node.type), ` ${node.words}`));
    } else {
      const opener = button(isOpen(node) ? "▾" : "▸", () => toggle(node));
      opener.setAttribute("aria-expanded", isOpen(node));
      opener.setAttribute("aria-label", "Open or fold");
      row.append(opener, facts, element("span", "words", element("b", "", node.title), ` ${node.caption}`));
      if (isOpen(node)) for (const child of shownChildren(only)) add(child, depth + 1);
    }
  };
  for (const phase of shownChildren(decision)) add(phase, 0);
  list.replaceChildren(rows);
}

function drawStep(panel, node, reveal) {
  if (node.level !== MESSAGE) {
    const title = node.level === PHASE ? node.title : `${node.phase.title} · ${node.title}`;
    const lines = [element("p", "", node.caption), element("p", "facts", factsOf(node))];
    panel.replaceChildren(element("h2", "", title), ...lines);
    return;
  }
  const facts = element("p", "facts");
  const link = (words, other) => button(`${words} #${other.order} ${other.type}`, () => reveal(other));
  if (node.question) facts.append(link("answers", node.question));
  if (node.reply) facts.append(link("answered by", node.reply));
  facts.append(`#${node.order}, at ${node.ms} ms`);
  const title = element("h2", `message ${node.kind}`, `${node.route} `, element("b", "", node.type));
  panel.replaceChildren(title, facts, element("p", "", node.words));
}
