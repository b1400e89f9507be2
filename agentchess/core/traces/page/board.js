// The board: the game's picture, the agents on it and beside it, and the messages as arrows.

const SIDE = 800; // The board is scaled to this height, whatever units the game uses.
const COLUMN = 250; // The width for the agents that have no place on it.
const MOST_ARROWS = 300;

const pictures = trace.pictures.map((svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`);

function shape(parent, tag, attributes = {}) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

/** Draws these messages on the board of a round. `follow` is called with an agent that is clicked. */
function drawBoard(svg, round, shown, { followed, seconds, follow }) {
  const { decision } = round;
  const board = trace.boards[round.board];
  const agents = agentsOf(round.phase);
  const { width, places } = board ? placesOn(board, agents) : placesInRing(agents, decision.busiest);
  svg.setAttribute("viewBox", `0 0 ${width} ${SIDE}`);
  svg.classList.toggle("pictured", Boolean(board));
  // The pictures stay while they are the same, or they would flicker at each step.
  if (!svg.firstChild || svg.board !== board) {
    svg.replaceChildren();
    svg.board = board;
    const layer = shape(svg, "g", { transform: `scale(${board ? SIDE / board.height : 1})` });
    for (const [picture, x, y, width, height] of board?.pictures ?? []) {
      shape(layer, "image", { href: pictures[picture], x, y, width, height });
    }
  }
  svg.children[1]?.remove();
  const layer = shape(svg, "g");
  drawArrows(layer, shown, places, seconds);
  const lastSent = new Map(shown.map((each) => [each.sender, each.kind]));
  for (const agent of agents) {
    const drawn = drawAgent(layer, decision.names.get(agent), places.get(agent));
    if (lastSent.has(agent)) drawn.classList.add("busy", lastSent.get(agent));
    drawn.classList.toggle("followed", agent === followed);
    drawn.addEventListener("click", () => follow(agent));
  }
}

/** Only the teams that talk in this phase, since all of them are mustered in a game's first decision. */
function agentsOf(phase) {
  const teamOf = (agent) => agent.slice(0, Math.max(agent.lastIndexOf("."), 0));
  const talking = phase.children.flatMap((round) => round.children);
  const teams = new Set(talking.flatMap((each) => [each.sender, each.receiver]).map(teamOf));
  return [...phase.decision.names.keys()].filter((agent) => !teamOf(agent) || teams.has(teamOf(agent)));
}

function placesOn(board, agents) {
  const scale = SIDE / board.height;
  const side = board.reach * 2 * scale;
  const places = new Map();
  for (const [agent, x, y] of board.places) {
    places.set(agent, { x: x * scale, y: y * scale, width: side, height: side });
  }
  const others = agents.filter((agent) => !places.has(agent));
  const pitch = Math.min(150, (SIDE - 100) / Math.max(others.length, 1));
  // The supervisor comes last, and so is nearest to its team: no burst crosses the others.
  const teamIsBelow = [...places.values()].reduce((sum, place) => sum + place.y - SIDE / 2, 0) >= 0;
  others.forEach((agent, index) => {
    const y = teamIsBelow ? 50 + pitch * index : SIDE - 50 - pitch * index;
    const x = board.width * scale + COLUMN / 2 + 12;
    places.set(agent, { x, y, width: COLUMN - 32, height: Math.min(56, pitch - 2), named: true });
  });
  return { width: board.width * scale + COLUMN, places };
}

/** For a game without a picture: the busiest agent is in the middle, and the others are round it. */
function placesInRing(agents, busiest) {
  const middle = agents.includes(busiest) ? busiest : agents.find((agent) => agent.endsWith(".supervisor"));
  const ring = agents.filter((agent) => agent !== middle);
  const width = SIDE + COLUMN;
  const places = new Map();
  places.set(middle, { x: width / 2, y: SIDE / 2, width: 200, height: 56, named: true });
  // Even steps in height keep the names apart where the ring is flat.
  const perSide = Math.ceil(ring.length / 2);
  const height = Math.min(50, SIDE / perSide - 4);
  ring.forEach((agent, index) => {
    const side = index < perSide ? -1 : 1;
    const down = (2 * (index % perSide) + 1) / perSide - 1;
    const x = width / 2 + side * (width / 2 - 104) * Math.sqrt(1 - 0.8 * down * down);
    const y = (SIDE / 2) * (1 + down);
    places.set(agent, { x, y, width: 200, height, named: true, port: { x: x - side * 100, y }, side });
  });
  return { width, places };
}

function drawAgent(layer, name, { x, y, width, height, named }) {
  const agent = shape(layer, "g", { class: named ? "agent named" : "agent", "data-name": name });
  shape(agent, "title").textContent = name;
  const [left, top] = [x - width / 2 + 2, y - height / 2 + 2];
  shape(agent, "rect", { x: left, y: top, width: width - 4, height: Math.max(height - 4, 1), rx: 10 });
  if (named) {
    const text = shape(agent, "text", { x, y, "font-size": Math.min(26, height * 0.7) });
    text.textContent = name.length > 24 ? `${name.slice(0, 23)}…` : name;
    if (text.getComputedTextLength() > width - 16) {
      text.setAttribute("textLength", width - 16);
      text.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
  }
  return agent;
}

/** Like messages leave together, as one burst. Each waits for the one before, which then fades. */
function drawArrows(layer, shown, places, seconds) {
  const hubOf = (each) => ({ question: each.sender, reply: each.receiver })[each.kind] ?? "";
  const bursts = new Map();
  for (const each of shown) {
    const key = `${each.kind} ${(each.question ?? each).type} ${hubOf(each)}`;
    if (!bursts.has(key)) bursts.set(key, new Map());
    bursts.get(key).set(`${each.sender}\n${each.receiver}`, each);
  }
  const flight = (0.7 * seconds) / bursts.size;
  [...bursts.values()].forEach((burst, turn) => {
    const weight = burst.size > 20 ? 2.5 : burst.size > 4 ? 3.5 : 7;
    for (const each of [...burst.values()].slice(0, MOST_ARROWS)) {
      const arrow = shape(layer, "g", { class: `arrow ${each.kind}` });
      arrow.classList.toggle("past", turn < bursts.size - 1 && shown.length > 4 && Boolean(hubOf(each)));
      arrow.style.setProperty("--flight", `${flight}s`);
      arrow.style.setProperty("--delay", `${turn * flight}s`);
      const [from, to] = [places.get(each.sender), places.get(each.receiver)];
      drawArrow(arrow, from, each.kind === "lost" ? halfway(from, to) : to, weight);
    }
  });
}

/** Where a message ends that does not arrive. */
function halfway(from, to) {
  const place = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  return { ...place, port: place };
}

/** It bends a little, so that a reply does not cover its question. */
function drawArrow(arrow, from, to, weight) {
  const [one, other] = [from.port ?? from, to.port ?? to];
  const [dx, dy] = [other.x - one.x, other.y - one.y];
  if (!dx && !dy) return;
  const bend = Math.min(0.2, 50 / Math.hypot(dx, dy));
  const middle = { x: one.x + dx / 2 - dy * bend, y: one.y + dy / 2 + dx * bend };
  if (from.side && from.side === to.side) middle.x -= from.side * (70 + Math.abs(dy) / 2); // Into the ring.
  const [start, tip] = [from.port ?? edge(from, middle), to.port ?? edge(to, middle)];
  const angle = Math.atan2(tip.y - middle.y, tip.x - middle.x);
  const back = (turn, length) =>
    `${tip.x - length * Math.cos(angle + turn)},${tip.y - length * Math.sin(angle + turn)}`;
  const head = 10 + 2.5 * weight;
  const d = `M${start.x},${start.y} Q${middle.x},${middle.y} ${back(0, head * 0.8)}`;
  shape(arrow, "path", { d, pathLength: 1, "stroke-width": weight });
  shape(arrow, "polygon", { points: `${back(0, 0)} ${back(0.4, head)} ${back(-0.4, head)}` });
}

/** Where a line toward this point leaves an agent. On the board it starts nearer the middle. */
function edge(place, toward) {
  const [dx, dy] = [toward.x - place.x, toward.y - place.y];
  const share = Math.min(place.width / Math.abs(dx), place.height / Math.abs(dy)) * (place.named ? 0.5 : 0.25);
  return { x: place.x + dx * share, y: place.y + dy * share };
}
