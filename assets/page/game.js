// One player's way through the table that the program wrote. No rule is known here: every verdict is looked up.

const SAVE_VERSION = 1;

// LEB128 in base 64.
function unpacked(text) {
  const numbers = [];
  let number = 0n, shift = 0n;
  for (const letter of atob(text)) {
    const byte = letter.charCodeAt(0);
    number |= BigInt(byte & 0x7f) << shift;
    shift += 7n;
    if (byte < 0x80) { numbers.push(number); number = shift = 0n; }
  }
  return numbers;
}

// So many of a unit such as "0.01", exactly. Without a unit there is no amount.
function amount(units, unit) {
  if (unit === null) return null;
  const places = unit.split(".")[1]?.length ?? 0, digits = String(units < 0 ? -units : units).padStart(places + 1, "0");
  const point = digits.length - places;
  return (units < 0 ? "-" : "") + `${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, "");
}

const keyOf = ({ raft, from, to, crew, stay }) => JSON.stringify([raft, from, to, crew, stay]);

class Game {
  constructor(puzzle, table) {
    Object.assign(this, { puzzle, table, moves: [], win: null, crossings: new Map() });
    table.crossings.forEach(([raft, from, to, crew, stay, reason, isOverfull, line], index) => {
      this.crossings.set(keyOf({ raft, from, to, crew, stay }), { index, reason, isOverfull, line });
    });
    // No sentence is a part of it, so progress outlasts a change of wording.
    this.storageKey = "riverx-tui " + JSON.stringify([puzzle.id, puzzle.title, puzzle.places, puzzle.entities.map(one => one.name)]);
    this.load();
  }

  row(index) {
    const numbers = unpacked(this.table.rows[index]).reverse(), take = () => Number(numbers.pop());
    const row = {
      isGoal: take() === 1,
      isNight: take() === 1,
      score: amount(BigInt.asIntN(64, numbers.pop()), this.puzzle.scoreUnit),
      counters: this.puzzle.counters.map(take),
      outcomes: new Map(),
    };
    for (let crossing = 0; numbers.length > 0;) {
      crossing += take();
      const code = take();
      row.outcomes.set(crossing, code % 2 === 1 ? { reason: code >> 1 } : { row: code >> 1, time: numbers.pop() });
    }
    return row;
  }

  rowAfter(moves) { return this.row(moves.at(-1)?.row ?? this.table.start); }

  get isWon() { return this.rowAfter(this.moves).isGoal; }

  // Gives `move` or `reason`. The table has every crew up to one too many for the seats, and no larger one.
  judge(crossing, moves = this.moves) {
    const known = this.crossings.get(keyOf(crossing)), before = this.rowAfter(moves);
    if (!known) return {};
    const { reason, row, time } = before.outcomes.get(known.index) ?? known;
    if (row === undefined) {
      const { text, needsNumber } = this.table.reasons[reason] ?? {};
      return { reason: needsNumber ? text + (moves.length + 1) : text, isOverfull: known.isOverfull };
    }
    const { isNight, score, counters } = this.row(row), units = (moves.at(-1)?.units ?? 0n) + time;
    const changes = counters.map((value, index) => ({ index, value })).filter(({ index, value }) => value !== before.counters[index]);
    const times = { units, time: amount(time, this.puzzle.timeUnit), elapsed: amount(units, this.puzzle.timeUnit) };
    return { move: { ...crossing, ...times, row, line: known.line, isNight, score, changes } };
  }

  goTo(moves) {
    this.moves = moves;
    if (this.isWon) this.win = moves;
    this.save();
  }

  // The exact form that `verify` and `mark` read.
  get answer() { return this.moves.map(move => move.line).join("\n") || "[]"; }

  // Storage may be missing or full. The game then lasts as long as the page is open.
  save() {
    const bare = moves => moves?.map(({ raft, from, to, crew, stay }) => ({ raft, from, to, crew, stay }));
    try {
      localStorage.setItem(this.storageKey, JSON.stringify({ version: SAVE_VERSION, moves: bare(this.moves), win: bare(this.win) }));
    } catch {}
  }

  // What was stored is played again, as far as it is legal, so neither damage nor a changed puzzle gives a false tick.
  load() {
    const replayed = crossings => {
      const moves = [];
      for (const crossing of crossings ?? []) {
        const { move } = this.judge(crossing, moves);
        if (!move) break;
        moves.push(move);
      }
      return moves;
    };
    try {
      const saved = JSON.parse(localStorage.getItem(this.storageKey));
      if (saved?.version !== SAVE_VERSION) return;
      const win = replayed(saved.win);
      if (this.rowAfter(win).isGoal) this.win = win;
      this.moves = replayed(saved.moves);
    } catch {}
  }
}

