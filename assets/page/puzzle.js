"use strict";
// A puzzle as it is shown: its names, who is where after some moves, and those moves in words.

const find = selector => document.querySelector(selector);

// Strings become text nodes, so nothing that a scenario says is ever read as markup.
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), className && { className });
  node.append(...children);
  return node;
}

// A long list cannot be spread into arguments.
function setChildren(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
  return parent;
}

function styled(node, properties) {
  for (const [name, value] of Object.entries(properties)) node.style.setProperty(name, value);
  return node;
}

// A button that is really disabled would lose the focus.
const dim = (button, isDimmed) => button.setAttribute("aria-disabled", isDimmed);

// The lines of a story run on, except for the items of a list.
const storyNode = lines => element("p", "story", lines.map(line => (/^\s*- /.test(line) ? "\n" : " ") + line).join("").trim());

// A list in a kind has one entry for all its members, or one for each.
const ofMember = (list, index) => list[list.length > 1 ? index : 0];

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// A number stays on the line of the word before it.
const dotted = parts => parts.filter(Boolean).join(" · ").replace(/ (?=\d)/g, "\u00a0");

// A browser takes seconds to lay out a longer table.
const MOST_ROWS = 3000;

// A move, whether of a game or of the key, has a raft, from, to, crew and stay, and says what came of it.
class Puzzle {
  constructor(data) {
    Object.assign(this, data);
    this.entities = this.kinds.flatMap(kind => Array.from({ length: kind.count }, (_, index) =>
      ({ kind, index, name: kind.isFamily ? kind.name + (index + 1) : kind.name, counters: [] })));
    this.sharedCounters = [];
    this.counters.forEach((counter, index) => {
      if (counter) (counter.holder === null ? this.sharedCounters : this.entities[counter.holder].counters).push(index);
    });
  }

  // `where` has each entity's place, or null for one who is aboard.
  after(moves, count = moves.length) {
    const last = moves[count - 1];
    const position = {
      where: this.entities.map(({ kind, index }) => ofMember(kind.from, index)),
      rafts: this.rafts.map(raft => ({ place: raft.start, aboard: [] })),
      counters: this.counters.map(counter => counter?.start),
      crossings: count,
      time: last ? last.elapsed : this.timeUnit && "0",
      score: last ? last.score : this.startScore,
      isNight: last ? last.isNight : this.startsAtNight,
    };
    for (const move of moves.slice(0, count)) {
      move.crew.forEach(id => { position.where[id] = move.to; });
      move.stay.forEach(id => { position.where[id] = null; });
      move.changes.forEach(({ index, value }) => { position.counters[index] = value; });
      position.rafts[move.raft] = { place: this.rafts[move.raft].start === null ? null : move.to, aboard: move.stay };
    }
    return position;
  }

  // The same position with a crew aboard its raft, which lies at `place`.
  boarded(position, { raft, crew, stay }, place) {
    return { ...position, rafts: position.rafts.with(raft, { place, aboard: crew }), chosen: raft, stay };
  }

  // `Ann, Monk1 to Monk7`, for sorted ids.
  names(ids) {
    const runs = [], name = id => this.entities[id].name;
    for (const id of ids) {
      const run = runs.at(-1);
      if (run?.at(-1) === id - 1 && this.entities[id].index > 0) run.push(id); else runs.push([id]);
    }
    return runs.flatMap(run => run.length > 3 ? `${name(run[0])} to ${name(run.at(-1))}` : run.map(name)).join(", ") || "Nobody";
  }

  route({ raft, from, to }) {
    const { name } = this.rafts[raft];
    return `${this.places[from]} → ${this.places[to]}${name === null ? "" : ` by ${name}`}`;
  }

  staying({ stay }) { return stay.length === 0 ? "" : `${this.names(stay)} ${stay.length === 1 ? "stays" : "stay"} aboard`; }

  reading(index, value) { return `${this.counters[index].name} ${value}/${this.counters[index].max}`; }

  // `5 crossings, time 15`, as the program says it.
  worth({ crossings, time, score }) {
    return [counted(crossings, "crossing"), time && `time ${time}`, score && `score ${score}`].filter(Boolean).join(", ");
  }

  paragraphs(...roles) {
    return this.statement.filter(({ role }) => roles.includes(role)).map(({ text, role }) => element("p", role, text));
  }

  // It names nobody, so it is no hint.
  get instruction() {
    const by = this.rafts[0].name === null ? "" : "; by Raft", stay = this.rafts.some(raft => raft.allowsStaying) ? "; stay Name" : "";
    return `Write one crossing on each line, as “Name, Name -> Place${by}${stay}”. If it cannot be done, write “impossible”.`;
  }

  opening() { return this.story?.length ? [storyNode(this.story)] : []; }

  task() { return element("div", "task", ...this.paragraphs("goal")); }

  movesTable(moves) {
    const change = ({ index, value }) => {
      const { holder } = this.counters[index];
      return (holder === null ? "" : `${this.entities[holder].name}: `) + this.reading(index, value);
    };
    const row = (move, index) => element("tr", "",
      element("td", "", index + 1),
      element("td", "", this.names(move.crew), element("small", "", this.staying(move))),
      element("td", "", this.route(move), element("small", "", dotted([
        this.hasNights && ((moves[index - 1]?.isNight ?? this.startsAtNight) ? "by night" : "by day"),
        move.weight && `weight ${move.weight}`,
        move.time && `time ${move.time}, total ${move.elapsed}`,
        move.score && `score ${move.score}`,
        ...move.changes.map(change),
      ]))));
    const table = element("table", "moves",
      element("thead", "", element("tr", "", ...["#", "Who crosses", "Where"].map(name => element("th", "", name)))),
      setChildren(element("tbody"), moves.slice(0, MOST_ROWS).map(row)));
    if (moves.length > MOST_ROWS) table.createCaption().append(`These are the first ${MOST_ROWS} of ${moves.length} crossings.`);
    return table;
  }
}

