// The controls of a game: choosing a raft and a crew, and crossing.

const sentence = text => text.replace(/^./u, letter => letter.toUpperCase()).replace(/(?<![.!?])$/, ".");
const toggled = (ids, id) => (ids.includes(id) ? ids.filter(other => other !== id) : [...ids, id].sort((one, other) => one - other));

class Play {
  // `best` is the worth of a best plan, if the page has its key. `following` is the address of the next puzzle, if any.
  constructor(game, best, following) {
    Object.assign(this, { game, best, following, puzzle: game.puzzle, remarks: game.table.remarks });
    const onTap = { figure: id => this.tapFigure(id), raft: raft => this.tapRaft(raft), place: place => this.tapPlace(place) };
    this.scene = new Scene(find("#stage"), this.puzzle, onTap);
    find("#undo").onclick = () => this.goBack(game.moves.length - 1);
    find("#restart").onclick = () => this.goBack(0);
    find("#dock").onchange = ({ target }) => this.moveTo(this.docks[target.selectedIndex]);
    find("#choices").hidden = this.puzzle.rafts.length === 1 && !this.puzzle.rafts[0].allowsStaying && this.puzzle.rafts[0].start !== null;
    this.arrive();
    const rules = find("#rules").offsetLeft === find("#game").offsetLeft ? " The rules are below." : "";
    if (game.moves.length === 0 && !game.isWon) say(`Tap a crew, then where it goes.${rules}`);
  }

  // A dock is a raft and a place that it can leave from now. A fixed one can be entered anywhere.
  get docks() {
    const docksOf = ({ place }, raft) => (place === null ? [...this.puzzle.places.keys()] : [place]).map(from => ({ raft, from }));
    return this.position.rafts.flatMap(docksOf).filter(({ from }) => this.waysFrom(from).length > 0);
  }

  waysFrom(from) { return [...this.puzzle.places.keys()].filter(to => this.remarks.noRoute[from][to] === null); }

  seated(raft) { return this.position.rafts[raft].aboard; }

  // A plan is the crossing that is being made ready: a dock, a crew, and those who will stay aboard.
  planAt({ raft, from }, joining = []) { return { raft, from, crew: joining.reduce(toggled, this.seated(raft)), stay: [] }; }

  get picture() { return this.plan ? this.puzzle.boarded(this.position, this.plan, this.plan.from) : this.position; }

  // Takes up the position that the game is in.
  arrive() {
    const { game, puzzle } = this, last = game.moves.at(-1);
    this.position = puzzle.after(game.moves);
    const dock = this.docks.find(({ raft, from }) => raft === last?.raft && from === last.to) ?? this.docks[0];
    this.plan = dock && this.planAt(dock);
    showTally(puzzle, this.position);
    find("#made").replaceChildren(...(last ? [puzzle.movesTable(game.moves)] : []));
    find("#answer-text").hidden = true;
    find("#copied").textContent = "";
    for (const id of ["#undo", "#restart"]) dim(find(id), !last);
    this.offer();
    if (game.isWon) return say(this.result(), "good");
    say([last && `${puzzle.names(last.crew)}: ${puzzle.route(last)}.`, dock ? "Who crosses next?" : "No route leads on."].filter(Boolean).join(" "));
  }

  result() {
    const own = this.puzzle.worth(this.position);
    const ending = !this.best ? "." : own === this.best ? ": the best possible!" : `; the best is ${this.best}.`;
    return `You did it in ${own}${ending}${this.puzzle.scoreUnit && own !== this.best ? " You may play on." : ""}`;
  }

  // Writes the buttons that depend on the plan.
  offer() {
    const { puzzle, plan } = this, focused = document.activeElement;
    const dockName = ({ raft, from }) => `${puzzle.rafts[raft].name ?? "Start"} at ${puzzle.places[from]}`;
    setChildren(find("#dock"), this.docks.map(dock => new Option(dockName(dock), "", false, dock.raft === plan.raft && dock.from === plan.from)));
    find("#dock").hidden = this.docks.length < 2;
    const isOver = this.game.isWon && Boolean(this.following) && (!puzzle.scoreUnit || !(plan?.crew.length > 0));
    const way = to => Object.assign(element("button", "main", `To ${puzzle.places[to]}`), { onclick: () => this.cross(to) });
    const stay = id => Object.assign(element("button", "", `${puzzle.entities[id].name} stays`),
      { ariaPressed: plan.stay.includes(id), onclick: () => this.choose({ ...plan, stay: toggled(plan.stay, id) }) });
    const lists = [[find("#ways"), plan && !isOver ? this.waysFrom(plan.from).map(way) : []],
      [find("#stays"), plan && puzzle.rafts[plan.raft].allowsStaying ? plan.crew.map(stay) : []]];
    find("#onward").hidden = !isOver;
    for (const [parent, buttons] of lists) {
      const index = [...parent.children].indexOf(focused);
      setChildren(parent, buttons);
      if (index >= 0) (buttons[index] ?? buttons[0] ?? find("#onward")).focus({ preventScroll: true });
    }
  }

  // The fullest that the picture is likely to get: the largest crew about to leave, and everyone across.
  fit() {
    const { puzzle } = this, start = puzzle.after([]);
    const [raft, from, , crew] = this.game.table.crossings.filter(([, , , , , , isOverfull]) => !isOverfull)
      .reduce((most, one) => (one[5] === null && one[3].length > most[3].length ? one : most), [0, 0, 0, []]);
    const across = { ...start, where: start.where.map(() => puzzle.places.length - 1) };
    this.scene.fit([...[start, across].map(position => puzzle.boarded(position, { raft, crew }, from)), this.picture]);
  }

  refuse(reason, ...motions) {
    say(sentence(reason), "bad");
    this.scene.act(...(motions.length > 0 ? motions : [["show", this.picture]]));
  }

  // One who finds no seat is turned away at once. Every other refusal waits for the crossing.
  choose(plan) {
    const { reason, isOverfull } = this.game.judge({ ...plan, to: this.waysFrom(plan.from)[0], stay: [] });
    if (isOverfull) return this.refuse(reason, ["show", this.picture], ["shake", this.picture]);
    this.plan = plan;
    this.offer();
    say(plan.crew.length > 0 ? `Aboard: ${this.puzzle.names(plan.crew)}.` : "Who crosses next?");
    this.scene.act(["walk", this.picture]);
  }

  // The crew changes rafts too, if it is at the same place and fits.
  moveTo(dock) {
    const joining = this.plan.from === dock.from ? this.plan.crew.filter(id => this.position.where[id] !== null) : [];
    const plan = this.planAt(dock, joining), verdict = this.game.judge({ ...plan, to: this.waysFrom(dock.from)[0] });
    this.choose(verdict.isOverfull || !(verdict.move || verdict.reason) ? this.planAt(dock) : plan);
  }

  tapFigure(id) {
    const { plan, docks, position } = this, place = position.where[id];
    const seat = position.rafts.findIndex(raft => raft.aboard.includes(id));
    const near = docks.filter(({ raft, from }) => (place === null ? raft === seat : from === place));
    if (near.length === 0) return this.refuse(this.remarks.outOfReach[id][place ?? this.puzzle.places.length + seat]);
    const dock = near.find(({ raft }) => raft === plan.raft) ?? near[0];
    if (dock.raft !== plan.raft || dock.from !== plan.from) return this.choose(this.planAt(dock, place === null ? [] : [id]));
    if (place === null) return say(sentence(this.remarks.goesAlong[id]));
    this.choose({ ...plan, crew: toggled(plan.crew, id), stay: plan.stay.filter(other => other !== id) });
  }

  tapRaft(raft) {
    if (raft === this.plan?.raft) return this.crossIfOneWay();
    const docks = this.docks.filter(dock => dock.raft === raft);
    if (docks.length > 0) this.moveTo(docks.find(({ from }) => from === this.plan.from) ?? docks[0]);
  }

  tapPlace(place) {
    if (!this.plan || place === this.plan.from) return;
    const noRoute = this.remarks.noRoute[this.plan.from][place];
    if (noRoute === null) this.cross(place); else this.refuse(noRoute);
  }

  crossIfOneWay() {
    const ways = this.waysFrom(this.plan.from);
    if (ways.length === 1) return this.cross(ways[0]);
    say("Where to? Choose a place.");
    find("#ways button")?.focus({ preventScroll: true });
  }

  cross(to) {
    const { move, reason } = this.game.judge({ ...this.plan, to });
    const [leaving, landing] = [this.picture, this.puzzle.boarded(this.position, this.plan, to)];
    if (!move) return this.refuse(reason, ["show", leaving], ["sail", landing], ["shake", landing], ["sail", leaving]);
    this.game.goTo([...this.game.moves, move]);
    this.arrive();
    this.scene.act(["show", leaving], ["sail", landing], ["walk", this.picture]);
  }

  goBack(count) {
    this.game.goTo(this.game.moves.slice(0, Math.max(count, 0)));
    this.arrive();
    this.scene.act(["walk", this.picture]);
  }

  // Returns whether the key was taken.
  press({ key, target }) {
    if (/^[1-9]$/.test(key) && key <= this.puzzle.entities.length) {
      this.tapFigure(key - 1);
      // Enter then crosses, whichever button was used before.
      find("#ways button")?.focus({ preventScroll: true });
    } else if (key === "Enter" && this.plan && !target.closest("button, a, select")) this.crossIfOneWay();
    else if (key === "u" || key === "r") find(key === "u" ? "#undo" : "#restart").click();
    else return false;
    return true;
  }

  close() { this.scene.halt(); }
}

