// Runs in the page. It sees only what the browser drew, and taps only what a finger could reach.
window.player = (() => {
  const SLACK = 1;
  const find = selector => document.querySelector(selector);
  const shown = (root, selector) => [...root.querySelectorAll(selector)].filter(node => node.checkVisibility({ visibilityProperty: true }));
  const box = node => node.getBoundingClientRect();
  const called = node => `${node.id || node.className || node.tagName} "${[...node.textContent].slice(0, 30).join("")}"`;
  const holds = (outer, inner) => inner.left >= outer.left - SLACK && inner.right <= outer.right + SLACK
    && inner.top >= outer.top - SLACK && inner.bottom <= outer.bottom + SLACK;
  const meet = (one, other) => Math.min(one.right, other.right) - Math.max(one.left, other.left) > SLACK
    && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > SLACK;
  const screen = () => new DOMRect(0, 0, document.documentElement.clientWidth, document.documentElement.clientHeight);
  const nameOf = figure => figure.querySelector(".name").textContent;

  function ink(node) {
    const range = document.createRange();
    range.selectNodeContents(node);
    return range.getBoundingClientRect();
  }

  // `mustFit` says that the river and its controls must be on the screen at once.
  function* layout({ heads, mustFit }) {
    const scene = find("#stage .scene"), figures = shown(scene, ".figure"), holders = shown(scene, ".place, .raft");
    if (document.documentElement.scrollWidth > screen().width) yield "the page scrolls sideways";
    const drawn = figures.reduce((sum, figure) => sum + Number(nameOf(figure).match(/ ×(\d+)$/)?.[1] ?? 1), 0);
    if (drawn !== heads) yield `${drawn} of ${heads} are drawn`;
    for (const holder of holders) if (!holds(box(scene), box(holder))) yield `${called(holder)} is outside the river`;
    for (const part of shown(scene, ".name, small, h3")) {
      if (part.textContent && !holds(box(part.closest(".place, .raft")), ink(part))) yield `${called(part)} is outside its place`;
      if (parseFloat(getComputedStyle(part).fontSize) < 9.5) yield `${called(part)} is too small to read`;
    }
    for (const nodes of [figures, holders]) {
      const boxes = nodes.map(box);
      for (const [index, one] of boxes.entries()) {
        if (boxes.slice(0, index).some(other => meet(one, other))) yield `${called(nodes[index])} overlaps another`;
      }
    }
    if (!mustFit) return;
    for (const node of shown(find("#game"), ".scene, #tally, #status, input, select, button")) {
      if (!holds(screen(), box(node))) yield `${called(node)} is off the screen`;
    }
    if (meet(box(scene), box(find("#controls")))) yield "the controls cover the river";
  }

  function tap(node) {
    const isReached = () => {
      const { x, y, width, height } = box(node);
      return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    if (!isReached()) node.scrollIntoView({ block: "start" });
    if (!isReached()) throw new Error(`${called(node)} cannot be tapped`);
    node.click();
  }

  const button = (within, text) => shown(find(within), "button").find(node => node.textContent === text);
  const figure = name => shown(find("#stage"), ".figure").find(node => nameOf(node) === name);
  const aboard = () => shown(find("#stage"), ".raft.chosen .figure").map(nameOf);
  const made = () => document.querySelectorAll("#made tbody tr").length;
  const refusal = () => (find("#status").matches(".bad") ? find("#status").textContent : null);

  function chooseDock({ raft, from }) {
    const index = [...find("#dock").options].findIndex(option => option.text === `${raft} at ${from}`);
    if (index < 0) return;
    find("#dock").selectedIndex = index;
    find("#dock").dispatchEvent(new Event("change"));
  }

  // Boards the crew, and gives the crossing as far as it got: one too many is turned away.
  function board(step) {
    chooseDock(step);
    for (const name of aboard()) if (!step.crew.includes(name)) tap(figure(name));
    for (const name of step.crew) {
      if (aboard().includes(name)) continue;
      tap(figure(name));
      if (!aboard().includes(name)) return { ...step, crew: [...aboard(), name], stay: [], isTurnedAway: true };
    }
    for (const toggle of [...find("#stays").children].map(node => node.textContent)) {
      const node = button("#stays", toggle), isWanted = (step.stay ?? []).some(name => toggle === `${name} stays`);
      if (isWanted !== (node.ariaPressed === "true")) tap(node);
    }
    return { ...step, crew: aboard() };
  }

  // A crew that is picked at random from the place that a step leaves, and what the page says to it.
  function stray(step, random) {
    chooseDock(step);
    const place = shown(find("#stage"), ".place").find(node => node.ariaLabel === step.from);
    const ashore = [...place.querySelectorAll(".figure")].map(nameOf);
    if (ashore.length === 0) return [];
    const crew = [...new Set(Array.from({ length: 1 + Math.floor(random() * 3) }, () => ashore[Math.floor(random() * ashore.length)]))];
    const before = made(), { isTurnedAway, ...tried } = board({ ...step, crew, stay: [] });
    if (!isTurnedAway) tap(button("#ways", `To ${step.to}`));
    const said = refusal();
    if (made() > before) tap(find("#undo"));
    return [{ before, tried, said }];
  }

  return {
    layout: wanted => [...layout(wanted)],

    // Makes a plan, with a few stray crossings before each of its steps.
    play({ plan, strays, ...wanted }) {
      let seed = 1;
      const faults = new Set(layout(wanted)), tries = [], random = () => (seed = seed * 48271 % 2147483647) / 2147483647;
      for (const step of plan) {
        for (let count = 0; count < strays; count++) tries.push(...stray(step, random));
        board(step);
        for (const fault of layout(wanted)) faults.add(fault);
        tap(button("#ways", `To ${step.to}`));
        for (const fault of layout(wanted)) faults.add(fault);
      }
      return { faults: [...faults], tries, status: find("#status").textContent };
    },

    stepThrough(wanted) {
      const faults = new Set(layout(wanted));
      while (find("#next").ariaDisabled !== "true") {
        tap(find("#next"));
        for (const fault of layout(wanted)) faults.add(fault);
      }
      return [...faults];
    },
  };
})();
