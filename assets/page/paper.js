// What is printed: a worksheet for each puzzle, and then any keys.

// As many as the program counts to a page.
const LINES_IN_A_BLOCK = 60;

function worksheet(puzzle) {
  const picture = element("div"), scene = new Scene(picture, puzzle);
  // Paper cannot be measured beforehand, so the picture takes a look that suits A4 and Letter.
  scene.orient(puzzle.places.length <= 5);
  scene.dress({ face: puzzle.kinds.length > 6 ? 18 : 24, crowd: 6, water: 0.4 });
  scene.draw(puzzle.after([]));
  const block = (_, index) => styled(
    element("ol", "lines", ...Array.from({ length: LINES_IN_A_BLOCK }, (_, line) => element("li", "", index * LINES_IN_A_BLOCK + line + 1))),
    { "--rows": LINES_IN_A_BLOCK / 3 });
  const [first, ...more] = Array.from({ length: puzzle.lines / LINES_IN_A_BLOCK }, block);
  return [element("article", "sheet worksheet",
    element("header", "", element("p", "id", puzzle.id), element("p", "signature", "Name")),
    element("h1", "", puzzle.title), picture, ...puzzle.opening(), ...puzzle.paragraphs("rule", "background"), puzzle.task(),
    element("p", "background", puzzle.instruction),
    first), ...more.map(lines => element("article", "sheet worksheet", element("p", "id", `${puzzle.id}, continued`), lines))];
}

function writePaper(entries, withKeys) {
  const keySheet = ({ puzzle, key }) =>
    element("article", "sheet", element("p", "id", `Key · ${puzzle.id}`), element("h1", "", puzzle.title), ...keyNodes(puzzle, key));
  setChildren(find("#paper"), [...entries.flatMap(({ puzzle }) => worksheet(puzzle)),
    ...entries.filter(({ key }) => withKeys && key).map(keySheet)]);
}

