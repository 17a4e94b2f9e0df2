// A picture of one position, which takes the largest figures that fit its host.

// From the best look to the smallest. A family of more than `crowd` is one figure with a count, and
// `water` is the river's share of its usual breadth.
const LOOKS = [
  ...[76, 64, 52, 44, 38, 32].map(face => ({ face, crowd: 10, water: 1 })),
  ...[32, 27, 22].map(face => ({ face, crowd: 10, water: 0.7 })),
  ...[32, 27, 22, 18, 15].map(face => ({ face, crowd: 4, water: 0.55 })),
];
// For a river that fits in no look, and so is scrolled.
const TALL_LOOK = { face: 24, crowd: 4, water: 0.7 };
// Members that differ are worth telling apart for longer.
const CROWD_THAT_DIFFERS = 40;
const MILLISECONDS = { walk: 220, sail: 650, rest: 450 };

// Some emoji, such as the anchor, are drawn as plain letters unless a variation selector follows.
const iconOf = kind => kind.icon?.replace(/^\p{Extended_Pictographic}$/u, "$&\ufe0f");

class Scene {
  // With `onTap`, everyone is a button of their own.
  constructor(host, puzzle, onTap = null) {
    Object.assign(this, { host, puzzle, onTap, hasIslands: puzzle.places.length > 2, bridges: new Map(), singles: new Map() });
    const stops = puzzle.places.length, named = name => [element("h3", "", name), element("div", "group")];
    // Bridges are nearest to the islands, so that no raft crosses a gangway.
    this.lanes = [...puzzle.rafts.keys()].sort((one, other) => puzzle.rafts[other].isBridge - puzzle.rafts[one].isBridge);
    this.places = puzzle.places.map(name => Object.assign(element("div", "place", ...named(name)), { role: "group", ariaLabel: name }));
    this.water = element("div", this.hasIslands ? "water" : "water open-water");
    this.places.slice(1, -1).forEach((island, index) => {
      island.classList.add("island");
      island.classList.toggle("only", stops === 3);
      this.water.append(styled(island, { "--lane": 1, ...this.stretch(index + 1) }));
    });
    this.rafts = puzzle.rafts.map((raft, id) => {
      const label = [raft.icon, raft.name].filter(Boolean).join(" "), lane = { "--lane": this.lane(id) };
      if (raft.isBridge) {
        for (let place = 1; place < stops - 1; place++) this.water.append(...this.tie(id, place, "gangway"));
        this.bridges.set(id, styled(element("div", "bridge", element("span", "", label)), { ...lane, "--stop": 1, "--length": stops }));
      }
      const node = Object.assign(element("div", "raft", ...named(raft.isBridge ? "" : label)), { role: "group" });
      node.classList.toggle("walkers", raft.isBridge);
      node.classList.toggle("unlit", raft.start === null);
      return styled(node, lane);
    });
    this.water.append(...this.bridges.values(), ...this.rafts);
    this.node = styled(element("div", "scene", this.places[0], this.water, this.places.at(-1)), { "--stops": stops });
    host.replaceChildren(this.node);
    // A badge on everyone would say nothing.
    this.showsRowers = puzzle.kinds.some(kind => kind.rowing.some(rowing => rowing !== "always"));
    if (!onTap) return;
    this.node.classList.add("playable");
    this.node.classList.toggle("choice", puzzle.rafts.length > 1);
    this.places.forEach((node, place) => { node.onclick = () => onTap.place(place); });
    for (const [raft, node] of [...this.rafts.entries(), ...this.bridges]) node.onclick = () => onTap.raft(raft);
  }

  lane(raft) { return this.lanes.indexOf(raft) + (this.hasIslands ? 2 : 1); }

  // The part of the water that belongs to a place. A bank shares its part with the nearest island.
  stretch(place) {
    const stops = this.places.length, isBank = place === 0 || place === stops - 1;
    const first = place <= 1 ? 1 : Math.min(place + 1, stops - 1);
    return { "--stop": first, "--length": isBank ? 2 : (place === stops - 2 ? stops : place + 1) - first + 1 };
  }

  // A line from an island to the middle of a raft's lane.
  tie(raft, place, className) {
    return this.lanes.slice(0, this.lanes.indexOf(raft) + 1).map(passed => styled(element("div", "tie " + className),
      { "--lane": this.lane(passed), ...this.stretch(place), "--reach": passed === raft ? "50%" : "100%" }));
  }

  // Puts the banks at the sides, or above and below.
  orient(isAcross) {
    this.isAcross = isAcross;
    this.node.classList.toggle("across", isAcross);
    this.node.classList.toggle("down", !isAcross);
  }

  dress(look) {
    this.look = look;
    const lanes = this.lanes.map(() => (this.isAcross ? "auto" : "minmax(0, 1fr)"));
    styled(this.node, {
      "--face": look.face + "px",
      "--breadth": (this.hasIslands ? this.places.length * (0.3 + 0.5 * look.water) : 1.7 * look.water) + "fr",
      "--lanes": [!this.hasIslands ? "" : this.isAcross ? "auto" : "minmax(0, 1.3fr)", ...lanes].join(" "),
    });
  }

  // Starts from the best look, and makes room for these positions. The river first lies the way that leaves more
  // width for names, and the other way only if no look fits.
  fit(positions) {
    const { clientWidth: width, clientHeight: height } = document.documentElement;
    const widthAcross = this.host.clientWidth / (this.places.length + 2.6);
    const widthDown = this.host.clientWidth / (this.rafts.length + (this.hasIslands ? 1.3 : 0));
    const isAcross = widthAcross >= Math.min(height > width ? 115 : 60, widthDown);
    // Larger figures would leave the raft no water to cross.
    const looks = LOOKS.filter(({ face }) => face <= Math.min(width, height) / 8);
    this.choices = [...[isAcross, !isAcross].flatMap(way => looks.map(look => [way, look])), [isAcross, TALL_LOOK]];
    this.halt();
    this.takeNextLook();
    positions.forEach(position => this.show(position));
  }

  takeNextLook() {
    const [isAcross, look] = this.choices.shift();
    this.orient(isAcross);
    this.dress(look);
    this.host.classList.toggle("tall", look === TALL_LOOK);
  }

  // It never goes back to a better look, so that figures do not change their size at every crossing.
  show(position) {
    const overflows = () => this.node.scrollHeight > this.node.clientHeight + 1
      || [...this.node.querySelectorAll(".figure")].some(node => node.scrollWidth > node.clientWidth + 1);
    for (this.draw(position); this.choices.length > 0 && overflows(); this.draw(position)) this.takeNextLook();
  }

  face(kind) {
    const picture = kind.picture === null ? null
      : Object.assign(element("img"), { src: this.puzzle.pictures[kind.picture], alt: "", title: kind.origin ?? "" });
    const hue = [...kind.name].reduce((sum, letter) => sum * 47 % 360 + letter.codePointAt(0), 0) * 47;
    const node = element("span", "face", picture ?? iconOf(kind) ?? styled(element("b", "", kind.initial), { "--hue": hue % 360 }));
    node.setAttribute("aria-hidden", true);
    return styled(node, { "--scale": Math.max(0.5, 1 + kind.size / 9) });
  }

  // `rows`, `weight 80`, `tired 1/2`, or for members that differ, `weight 40–95`.
  facts(members, position) {
    const { entities, counters, rafts } = this.puzzle, { kind } = entities[members[0]];
    const range = amounts => {
      const sorted = [...new Set(amounts)].sort((one, other) => one - other);
      return sorted.length > 1 ? `${sorted[0]}–${sorted.at(-1)}` : sorted[0];
    };
    const ofMembers = list => members.map(id => ofMember(list, entities[id].index));
    const values = kind.values.flatMap(({ label, amounts }) => {
      const given = ofMembers(amounts).filter(amount => amount !== null);
      return given.length === 0 ? [] : `${label} ${range(given)}`;
    });
    const own = members.flatMap(id => entities[id].counters);
    const readings = [...new Set(own.map(index => counters[index].name))].map(name => {
      const alike = own.filter(index => counters[index].name === name);
      return alike.length === 1 ? this.puzzle.reading(alike[0], position.counters[alike[0]])
        : `${name} ${range(alike.map(index => position.counters[index]))}`;
    });
    const [rowing, ...others] = new Set(ofMembers(kind.rowing)), act = rafts.every(raft => raft.isBridge) ? "leads" : "rows";
    const rows = this.showsRowers && rowing && others.length === 0 && (rowing === "always" ? act : `${act} ${rowing}`);
    return [rows, ...values, ...readings].filter(Boolean);
  }

  figure(members, position) {
    const [id] = members, { kind, name } = this.puzzle.entities[id];
    const node = element(this.onTap ? "button" : "div", "figure", this.face(kind),
      element("span", "name", members.length === 1 ? name : `${kind.name} ×${members.length}`),
      ...this.facts(members, position).map(fact => element("small", "", fact)));
    if (members.length === 1) this.singles.set(id, node);
    if (!this.onTap) return node;
    if (id < 9) node.firstChild.dataset.key = node.ariaKeyShortcuts = id + 1;
    node.onclick = event => { event.stopPropagation(); this.onTap.figure(id); };
    return node;
  }

  figures(ids, position) {
    const byKind = new Map(), { entities } = this.puzzle;
    for (const id of ids) {
      const { kind } = entities[id];
      if (byKind.has(kind)) byKind.get(kind).push(id); else byKind.set(kind, [id]);
    }
    return [...byKind].flatMap(([kind, members]) => {
      const differs = kind.differs || entities[members[0]].counters.length > 0;
      const isCrowd = !this.onTap && kind.count > (differs ? CROWD_THAT_DIFFERS : this.look.crowd);
      return isCrowd ? this.figure(members, position) : members.map(id => this.figure([id], position));
    });
  }

  draw(position) {
    const focused = [...this.singles].find(([, node]) => node === document.activeElement)?.[0];
    const groups = this.places.map(() => []), afloat = new Set(position.rafts.flatMap(raft => raft.aboard));
    // A player's figure leaves a gap when it boards, so that the others stay under the finger.
    position.where.forEach((place, id) => (this.onTap || !afloat.has(id)) && groups[place]?.push(id));
    this.singles = new Map();
    this.node.classList.toggle("night", position.isNight);
    this.places.forEach((place, id) => setChildren(place.lastChild, this.figures(groups[id], position)));
    afloat.forEach(id => this.singles.get(id)?.classList.add("gap"));
    this.water.querySelectorAll(".rope").forEach(rope => rope.remove());
    position.rafts.forEach(({ place, aboard }, id) => {
      const raft = this.puzzle.rafts[id], node = this.rafts[id];
      // A fixed bridge lies nowhere, so only those who are on it show.
      node.hidden = raft.start === null && aboard.length === 0;
      node.ariaLabel = `${raft.name ?? (raft.isBridge ? "The bridge" : "The raft")} at ${this.puzzle.places[place ?? 0]}`;
      for (const part of [node, this.bridges.get(id)]) part?.classList.toggle("chosen", position.chosen === id);
      setChildren(node.lastChild, this.figures(aboard, position));
      const side = place === 0 ? "start" : place === this.places.length - 1 ? "end" : "center";
      styled(node, { "--side": side, ...this.stretch(place) });
      if (!raft.isBridge && side === "center") this.water.prepend(...this.tie(id, place, "rope"));
    });
    if (this.onTap) this.singles.forEach((node, id) => { node.ariaPressed = afloat.has(id); });
    position.stay?.forEach(id => this.singles.get(id)?.classList.add("stays"));
    this.singles.get(focused)?.focus({ preventScroll: true });
  }

  // Shows a position, and moves each of `pieces()` there from where it was. Resolves to false if it is cut short.
  glide(position, pieces, duration) {
    const before = new Map([...pieces()].map(([id, node]) => [id, node.getBoundingClientRect()]));
    this.show(position);
    const shifts = [...pieces()].filter(([id]) => before.get(id)?.width).map(([id, node]) => {
      const [was, is] = [before.get(id), node.getBoundingClientRect()];
      return { node, translate: `${was.x - is.x}px ${was.y - is.y}px` };
    });
    for (const { node, translate } of shifts) node.animate({ translate: [translate, "0 0"] }, { duration, easing: "ease-in-out" });
    return this.node.animate(null, duration).finished.then(() => true, () => false);
  }

  walk(position) { return this.glide(position, () => this.singles, MILLISECONDS.walk); }

  sail(position) {
    const arrival = this.glide(position, () => this.rafts.entries(), MILLISECONDS.sail);
    // The rope at the far end is tied only on arrival.
    this.water.querySelectorAll(".rope").forEach(rope => rope.animate({ opacity: [0, 0] }, MILLISECONDS.sail));
    return arrival;
  }

  shake(position) {
    const rocking = { rotate: ["0deg", "-5deg", "5deg", "-4deg", "3deg", "0deg"] };
    return this.rafts[position.chosen].animate(rocking, MILLISECONDS.rest).finished.then(() => true, () => false);
  }

  // Goes through pairs of a motion and a position. It is only for the eye: the game is already at the last of them.
  async act(...motions) {
    this.halt();
    if (matchMedia("(prefers-reduced-motion)").matches) return this.show(motions.at(-1)[1]);
    for (const [motion, position] of motions) if (await this[motion](position) === false) return;
  }

  halt() { this.node.getAnimations({ subtree: true }).forEach(animation => animation.cancel()); }
}

// The crossings, time, score and shared counters so far.
function showTally(puzzle, position) {
  const gauge = index => element("span", "", puzzle.reading(index, position.counters[index]),
    Object.assign(element("meter"), { max: puzzle.counters[index].max, value: position.counters[index], ariaHidden: true }));
  const light = puzzle.hasNights ? [element("span", "", position.isNight ? "🌙 night" : "🌞 day")] : [];
  setChildren(find("#tally"), [element("b", "", puzzle.worth(position)), ...light, ...puzzle.sharedCounters.map(gauge)]);
}

function say(text, tone = "") { Object.assign(find("#status"), { textContent: text, className: tone }); }

