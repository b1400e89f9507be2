// The buttons and keys, and what they change.

const SECONDS_A_STEP = [2.4, 1.8, 1.0];
const MOST_OPENED = 500; // A filter opens a decision to its messages, if it leaves no more than this.
const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((each) => [each.id, each]));
const root = document.documentElement;

const state = {
  level: PHASE,
  steps: [],
  current: null, // A step, unless no message passes the filters.
  place: messages[0], // It outlasts a change of the filters or of the level.
  toggled: new Map(), // Whether a node is open, where the reader has said so.
  agent: "", // The one that is followed.
  timer: null,
  zoom: 1,
};

function filters() {
  return { agent: state.agent, type: ui.type.value, search: ui.search.value.trim() };
}

function isFiltered() {
  return Object.values(filters()).some(Boolean);
}

function isOpen(node) {
  const { parent } = state.current;
  const holdsStep = parent === node ? state.level === MESSAGE || node.children.length > 1 : parent?.parent === node;
  return state.toggled.get(node) ?? (holdsStep || (isFiltered() && node.decision.shown.length <= MOST_OPENED));
}

function secondsAStep() {
  return SECONDS_A_STEP[state.level] / ui.speed.value;
}

function draw() {
  const { current, steps } = state;
  const { decision } = current ?? state.place;
  const index = steps.indexOf(current);
  const own = steps.filter((step) => step.decision === decision);
  const unit = ["Phase", "Round", "Message"][state.level];
  ui.count.textContent = current ? `${unit} ${own.indexOf(current) + 1} of ${own.length}` : "";
  ui.decision.value = decision.index;
  ui.totals.textContent = decision.facts;
  ui.back.disabled = index <= 0;
  ui.next.disabled = index === steps.length - 1;
  ui.earlier.disabled = !neighbour(-1);
  ui.later.disabled = !neighbour(1);
  ui.clear.disabled = !isFiltered();
  for (const each of ui.levels.children) each.setAttribute("aria-pressed", +each.value === state.level);
  document.title = decision.title;

  offerAgents(decision);
  const round = (current?.shown.at(-1) ?? state.place).parent;
  const options = { followed: state.agent, seconds: secondsAStep(), follow };
  drawBoard(ui.board, round, current?.shown ?? [], options);
  if (current) {
    drawStep(ui.step, current, reveal);
    drawRows();
    ui.list.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  } else {
    ui.step.replaceChildren(element("h2", "", "No message matches"));
    ui.list.replaceChildren();
  }
}

/** An agent's name may change from one decision to the next, as when it is named for where it stands. */
function offerAgents(decision) {
  if (ui.agent.decision !== decision) {
    const options = [...decision.names].map(([agent, name]) => new Option(name, agent));
    ui.agent.replaceChildren(new Option("All agents", ""), ...options);
    ui.agent.decision = decision;
  }
  ui.agent.value = state.agent;
}

function drawRows() {
  const toggle = (node) => {
    state.toggled.set(node, !isOpen(node));
    drawRows();
  };
  drawList(ui.list, state.current.decision, state.current, { isOpen, toggle, choose });
}

function goTo(step) {
  if (!step) return;
  state.current = step;
  state.place = firstMessage(step);
  // A step is never hidden in something that the reader folded earlier.
  for (let node = step.parent; node; node = node.parent) {
    if (state.toggled.get(node) === false) state.toggled.delete(node);
  }
  draw();
}

function setLevel(level) {
  state.level = level;
  state.steps = stepsAt(level);
  state.current = stepNear(state.steps, state.place);
  draw();
}

function choose(node) {
  pause();
  if (node === state.current && node.children) state.toggled.set(node, !isOpen(node));
  state.place = firstMessage(node);
  setLevel(node.level);
}

function reveal(message) {
  if (!message.shown.length) clearFilters();
  choose(message);
}

function step(by) {
  goTo(state.steps[state.steps.indexOf(state.current) + by]);
}

/** The nearest decision before or after this one that has something to show. */
function neighbour(by) {
  const here = (state.current ?? state.place).decision.index;
  const others = trace.decisions.filter((each) => each.shown.length && (each.index - here) * by > 0);
  return others.at(by > 0 ? 0 : -1);
}

function goToDecision(decision) {
  if (decision) goTo(state.steps.find((each) => each.decision === decision));
}

function refilter() {
  applyFilters(filters());
  state.toggled.clear();
  for (const each of ui.decision.options) each.disabled = !trace.decisions[each.value].shown.length;
  setLevel(state.level);
}

function follow(agent) {
  state.agent = state.agent === agent ? "" : agent;
  refilter();
}

function clearFilters() {
  state.agent = ui.type.value = ui.search.value = "";
  refilter();
}

function pause() {
  clearTimeout(state.timer);
  state.timer = null;
  ui.play.textContent = "Play";
}

function playOn() {
  if (state.current === state.steps.at(-1)) return pause();
  ui.play.textContent = "Pause";
  state.timer = setTimeout(() => {
    step(1);
    playOn();
  }, 1000 * secondsAStep());
}

function playOrPause() {
  if (state.timer) return pause();
  goTo(ui.next.disabled ? state.steps[0] : state.current);
  playOn();
}

function setDark(dark) {
  root.classList.toggle("dark", dark);
  ui.theme.textContent = dark ? "Light" : "Dark";
}

function zoom(by) {
  state.zoom = Math.min(Math.max(state.zoom + by, 0.7), 1.6);
  root.style.setProperty("--zoom", state.zoom);
}

const ACTIONS = {
  back: () => (pause(), step(-1)),
  next: () => (pause(), step(1)),
  play: playOrPause,
  earlier: () => goToDecision(neighbour(-1)),
  later: () => goToDecision(neighbour(1)),
  clear: clearFilters,
  theme: () => setDark(!root.classList.contains("dark")),
  smaller: () => zoom(-0.1),
  larger: () => zoom(0.1),
};

const KEYS = new Map([
  ["ArrowLeft", ACTIONS.back],
  ["ArrowRight", ACTIONS.next],
  // A presenter's remote control sends these two.
  ["PageUp", ACTIONS.back],
  ["PageDown", ACTIONS.next],
  ["ArrowUp", ACTIONS.earlier],
  ["ArrowDown", ACTIONS.later],
  ["Home", () => goTo(state.steps[0])],
  ["End", () => goTo(state.steps.at(-1))],
  [" ", ACTIONS.play],
  ["1", () => setLevel(PHASE)],
  ["2", () => setLevel(ROUND)],
  ["3", () => setLevel(MESSAGE)],
  ["/", () => ui.search.focus()],
  ["Escape", ACTIONS.clear],
  ["t", ACTIONS.theme],
  ["T", ACTIONS.theme],
  ["-", ACTIONS.smaller],
  ["+", ACTIONS.larger],
  ["=", ACTIONS.larger], // The same key, without Shift.
]);

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === ui.search) {
    if (event.key === "Escape") clearFilters();
    if (event.key === "Escape" || event.key === "Enter") ui.search.blur();
  } else if (event.target.tagName === "SELECT" && ["ArrowUp", "ArrowDown"].includes(event.key)) {
    // These choose from the list.
  } else if (KEYS.has(event.key)) {
    event.preventDefault();
    KEYS.get(event.key)();
  }
}

for (const each of trace.decisions) ui.decision.append(new Option(each.title, each.index));
for (const type of [...new Set(messages.map((each) => each.type))].sort()) ui.type.append(new Option(type, type));
for (const [id, action] of Object.entries(ACTIONS)) ui[id].addEventListener("click", action);
for (const each of ui.levels.children) each.addEventListener("click", () => setLevel(+each.value));
for (const each of [ui.type, ui.search]) each.addEventListener("input", refilter);
ui.agent.addEventListener("input", () => follow(ui.agent.value));
ui.decision.addEventListener("input", () => goToDecision(trace.decisions[ui.decision.value]));
document.addEventListener("keydown", onKey);
setDark(matchMedia("(prefers-color-scheme: dark)").matches);
refilter();
