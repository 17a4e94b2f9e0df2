// The teacher's key: its text, and the controls that step through its plan.

function keyNodes(puzzle, key) {
  const passage = ({ text, items }) => [element("p", "", text), element("ul", "", ...items.map(item => element("li", "", item)))];
  return [
    element("p", "verdict", key.verdict),
    ...key.passages.flatMap(passage),
    ...(key.moves?.length ? [puzzle.movesTable(key.moves)] : []),
    ...(key.story.length ? [element("h3", "", "The story"), storyNode(key.story)] : []),
  ];
}

class Stepper {
  constructor(puzzle, key) {
    Object.assign(this, { puzzle, key, moves: key.moves, scene: new Scene(find("#stage"), puzzle), slider: find("#slider") });
    this.slider.max = this.moves.length;
    this.slider.oninput = () => this.byHand(this.slider.valueAsNumber, false);
    find("#rewind").onclick = () => this.byHand(0);
    find("#back").onclick = () => this.byHand(this.step - 1);
    find("#next").onclick = () => this.byHand(this.step + 1);
    find("#play").onclick = () => (this.timer ? this.pause() : this.play());
    find("#key tbody").onclick = ({ target }) => {
      if (!target.closest("tr") || !getSelection().isCollapsed) return;
      this.byHand(target.closest("tr").sectionRowIndex + 1);
      find("#game").scrollIntoView({ block: "nearest" });
    };
    this.tell(0);
  }

  fit() {
    const { puzzle, moves } = this, start = puzzle.after(moves, 0);
    this.scene.fit([start, puzzle.boarded(start, moves[0], moves[0].from), puzzle.after(moves), puzzle.after(moves, this.step)]);
  }

  tell(step) {
    const { puzzle, moves } = this, move = moves[step - 1];
    this.step = this.slider.value = step;
    this.slider.ariaValueText = `${step} of ${moves.length}`;
    for (const [id, end] of [["#rewind", 0], ["#back", 0], ["#next", moves.length]]) dim(find(id), step === end);
    find("#key [aria-current]")?.removeAttribute("aria-current");
    find("#key tbody").rows[step - 1]?.setAttribute("aria-current", "step");
    showTally(puzzle, puzzle.after(moves, step));
    if (!move) return say(`The start. ${this.key.verdict}.`);
    // The table names them all.
    const crew = move.crew.length > 3 && puzzle.names(move.crew).length > 90 ? `A crew of ${move.crew.length}` : puzzle.names(move.crew);
    say(dotted([`${step} of ${moves.length}. ${crew}: ${puzzle.route(move)}`, puzzle.staying(move), move.weight && `weight ${move.weight}`]));
  }

  go(step, isAnimated) {
    const { puzzle, moves } = this, move = moves[step - 1], after = puzzle.after(moves, step);
    this.tell(step);
    if (!isAnimated) return this.scene.act(["show", after]);
    const before = puzzle.after(moves, step - 1);
    this.scene.act(["show", before], ["walk", puzzle.boarded(before, move, move.from)],
      ["sail", puzzle.boarded(before, move, move.to)], ["walk", after]);
  }

  byHand(step, isAnimated = step === this.step + 1) {
    if (step < 0 || step > this.moves.length) return;
    this.pause();
    this.go(step, isAnimated);
  }

  play() {
    if (this.step === this.moves.length) this.tell(0);
    const advance = () => {
      if (this.step === this.moves.length) return this.pause();
      this.go(this.step + 1, true);
      this.timer = setTimeout(advance, 2 * MILLISECONDS.walk + MILLISECONDS.sail + MILLISECONDS.rest);
    };
    find("#play").textContent = "Pause";
    advance();
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    find("#play").textContent = "Play";
  }

  // Returns whether the key was taken. Home and End scroll the page unless a control has the focus.
  press({ key, target }) {
    const ends = find("#game").contains(target) && { Home: 0, End: this.moves.length };
    const step = { ArrowLeft: this.step - 1, ArrowRight: this.step + 1, ...ends }[key];
    if (step !== undefined) this.byHand(step);
    return step !== undefined;
  }

  close() {
    this.pause();
    this.scene.halt();
  }
}

