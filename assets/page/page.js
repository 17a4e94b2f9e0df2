// The page: the menu of a pack, or one puzzle. The address says which, so Back and a reload work.

const data = JSON.parse(find("#data").textContent);
const entries = data.entries.map(({ puzzle: told, story, table, unplayable, key }) => {
  const puzzle = new Puzzle({ ...told, story });
  return { puzzle, game: table && new Game(puzzle, table), unplayable, key };
});
const addressOf = index => (index < entries.length ? `#${index + 1}` : null);

// The entries that are on the screen, and what has the river: a Play, a Stepper or a Still.
let shown = [], view = null;
// The last choice holds for the browser's own Print too, so that a key is never printed by surprise.
let printsKeys = true;

// The start of a puzzle that cannot be played.
class Still {
  constructor({ puzzle, unplayable }) {
    Object.assign(this, { start: puzzle.after([]), scene: new Scene(find("#stage"), puzzle) });
    showTally(puzzle, this.start);
    say(unplayable);
  }

  fit() { this.scene.fit([this.start]); }

  press() { return false; }

  close() {}
}

// The river and its controls take what the header leaves of the screen.
function fit() {
  if (!view) return;
  const top = find("#game").getBoundingClientRect().top + scrollY;
  styled(find("#game"), { "--room": document.documentElement.clientHeight - top - 6 + "px" });
  view.fit();
}

function showTemplate(name, title) {
  view?.close();
  view = null;
  find("main").replaceChildren(find(`#${name}-template`).content.cloneNode(true));
  document.title = find("h1").textContent = title;
  find("#print-worksheets").onclick = () => { printsKeys = false; print(); };
  find("#print-all").onclick = () => { printsKeys = true; print(); };
  find("#print-all").hidden = !entries[0].key;
}

function showMenu() {
  shown = entries;
  showTemplate("menu", data.pack);
  const item = ({ puzzle, game }, index) => {
    const state = game?.win ? `solved in ${puzzle.worth(puzzle.after(game.win))}` : game?.moves.length ? "started" : !game && "to read and print";
    const faces = puzzle.kinds.flatMap(kind => iconOf(kind) ?? []).slice(0, 8).join("");
    return element("li", game?.win ? "solved" : "", Object.assign(element("a", "",
      Object.assign(element("span", "tick", game?.win ? "✓" : index + 1), { ariaHidden: true }),
      element("span", "", element("b", "", puzzle.title), element("small", "", dotted([puzzle.id, state])),
        Object.assign(element("span", "faces", faces), { ariaHidden: true }))), { href: addressOf(index) }));
  };
  setChildren(find("#menu ol"), entries.map(item));
  find("#progress").textContent = `${entries.filter(({ game }) => game?.win).length} of ${entries.length} solved`;
}

// The text is shown too, since a browser may keep the clipboard from a page. `mark` reads what follows the label.
async function handIn(answer, id, caution = "") {
  const text = `Puzzle ${id}\nAnswer:\n${answer}`;
  const box = Object.assign(find("#answer-text"), { value: text, hidden: false, rows: Math.min(8, text.split("\n").length) });
  const note = find("#copied");
  try {
    await navigator.clipboard.writeText(text);
    note.textContent = `Copied. Hand it in with the id ${id}.${caution}`;
  } catch {
    box.select();
    note.textContent = `Copy this text, and hand it in with the id ${id}.${caution}`;
  }
}

function showPuzzle(index) {
  const entry = entries[index], { puzzle, game, key } = entry, following = data.pack === null ? null : addressOf(index + 1) ?? "#";
  shown = [entry];
  showTemplate("puzzle", puzzle.title);
  find("#id").textContent = puzzle.id;
  find("#rules").append(...puzzle.opening(), puzzle.task(), ...puzzle.paragraphs("rule"), ...puzzle.paragraphs("background"));
  find("#to-menu").hidden = find("#skip").hidden = data.pack === null;
  for (const link of [find("#onward"), find("#skip")]) Object.assign(link, { href: following }, following === "#" && { textContent: "All puzzles" });
  find("#keys").hidden = !game;
  find("#impossible").onclick = () => handIn("impossible", puzzle.id);
  find("#copy").onclick = () => {
    if (game?.moves.length || game?.isWon) return handIn(game.answer, puzzle.id, game.isWon ? "" : " The puzzle is not solved yet.");
    find("#copied").textContent = game ? "Make a crossing first." : puzzle.instruction;
  };
  const reveal = isRevealed => {
    if (isRevealed && find("#key").childElementCount === 1) find("#key").append(...keyNodes(puzzle, key));
    const isStepping = isRevealed && key.moves?.length > 0;
    Object.assign(find("#reveal"), { ariaExpanded: isRevealed, textContent: `${isRevealed ? "Hide" : "Show"} the solution` });
    find("#key").hidden = !isRevealed;
    find("#answer").hidden = isRevealed;
    find("#stepping").hidden = !isStepping;
    find("#playing").hidden = isStepping || !game;
    view?.close();
    view = isStepping ? new Stepper(puzzle, key) : game ? new Play(game, key?.best, following) : new Still(entry);
    if (isRevealed && !isStepping) say(`${key.verdict}. The key is below.`);
    fit();
  };
  find("#reveal").hidden = !key;
  // The second click of a double click would hide it again.
  find("#reveal").onclick = ({ detail }) => detail > 1 || reveal(find("#key").hidden);
  reveal(false);
}

function showAddress() {
  const index = data.pack === null ? 0 : location.hash.slice(1) - 1;
  if (entries[index]) showPuzzle(index); else showMenu();
}

addEventListener("hashchange", () => {
  showAddress();
  scrollTo(0, 0);
  find("h1").focus({ preventScroll: true });
});
addEventListener("beforeprint", () => writePaper(shown, printsKeys));
addEventListener("keydown", event => {
  // Alt+← is the browser's Back, and Ctrl+R its reload.
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest("select, textarea")) return;
  if (view?.press(event)) event.preventDefault();
});

// A phone also reports a resize when its address bar slides away, which changes neither of these.
const viewport = () => `${document.documentElement.clientWidth}x${document.documentElement.clientHeight}`;
let fittedTo = viewport();
addEventListener("resize", () => {
  if (!view || viewport() === fittedTo || matchMedia("print").matches) return;
  fittedTo = viewport();
  const wasInSight = find("#game").getBoundingClientRect().bottom > 0;
  fit();
  if (wasInSight) find("#game").scrollIntoView({ block: "nearest" });
});

showAddress();
