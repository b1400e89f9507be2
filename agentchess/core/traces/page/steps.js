// The trace as a tree of decisions, phases, rounds and messages, and the steps through it.

const [PHASE, ROUND, MESSAGE] = [0, 1, 2];
const trace = JSON.parse(document.getElementById("trace").textContent);
const messages = [];

trace.decisions.forEach((decision, index) => {
  Object.assign(decision, { index, children: decision.phases, names: new Map(decision.names) });
  const byOrder = new Map();
  for (const phase of decision.phases) {
    Object.assign(phase, { level: PHASE, decision, phase, children: phase.rounds });
    for (const round of phase.rounds) {
      Object.assign(round, { level: ROUND, decision, phase, parent: phase });
      round.children = round.messages.map(([order, ms, answers, ...texts]) => {
        const [sender, receiver, type, kind, words] = texts.map((each) => trace.texts[each]);
        const message = { order, ms, sender, receiver, type, kind, words, question: byOrder.get(answers) };
        Object.assign(message, { level: MESSAGE, decision, phase, parent: round, index: messages.length });
        message.route = `${decision.names.get(sender)} → ${decision.names.get(receiver)}`;
        if (message.question) message.question.reply = message;
        byOrder.set(order, message);
        messages.push(message);
        return message;
      });
    }
  }
});

/** Gives every node the messages under it that pass the filters, as `shown`. */
function applyFilters({ agent, type, search }) {
  const terms = search.toLowerCase().split(/\s+/).filter(Boolean);
  const has = (text) => terms.every((term) => text.includes(term));
  const passes = (each) =>
    (!agent || each.sender === agent || each.receiver === agent) &&
    (!type || each.type === type) &&
    (!terms.length || has(`${each.route} ${each.type} ${each.words}`.toLowerCase()));
  const mark = (node) => (node.shown = node.children?.flatMap(mark) ?? (passes(node) ? [node] : []));
  trace.decisions.forEach(mark);
}

function shownChildren(node) {
  return node.children.filter((child) => child.shown.length);
}

/** The phases, rounds or messages of the whole trace that pass the filters. */
function stepsAt(level) {
  let nodes = trace.decisions;
  for (let depth = PHASE; depth <= level; depth++) nodes = nodes.flatMap(shownChildren);
  return nodes;
}

function firstMessage(node) {
  return node.shown[0] ?? (node.children ? firstMessage(node.children[0]) : node);
}

/** The step that holds this message, or else the next one, or else the last. */
function stepNear(steps, message) {
  return steps.find((step) => step.shown.at(-1).index >= message.index) ?? steps.at(-1);
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
