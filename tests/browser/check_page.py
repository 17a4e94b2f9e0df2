#!/usr/bin/env python3
"""Plays exported pages in Chromium through their own controls, and holds what they say against the program."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright
from playwright.sync_api import Error as BrowserError

HERE = Path(__file__).resolve().parent
SCENARIOS = HERE / "../../scenarios"
Size = tuple[int, int]
PHONE, TURNED, DESKTOP = (320, 568), (568, 320), (1280, 800)
# Their rivers may be taller than the screen, and then the page scrolls.
CROWDED = {"four-rafts", "long-names", "sixteen-places"}

# Each style breaks the layout, and the measuring must report it in these words.
BREAKAGES = [
    (".name { margin-left: -30em; text-align: left }", "is outside its place"),
    (".raft { --lane: 1 !important }", "overlaps another"),
    ("#game { min-height: 120vh }", "is off the screen"),
    (".figure:nth-child(8) { display: none }", "are drawn"),
]
WOLF = ["Farmer Goat", "Farmer", "Farmer Wolf", "Farmer Goat", "Farmer Cabbage", "Farmer", "Farmer Goat"]


class Checker:
    def __init__(self, binary: str, browser: Browser, folder: Path) -> None:
        self.binary, self.browser, self.folder = binary, browser, folder
        self.faults: list[str] = []
        self.refusals = 0
        self.pages: dict[Size, Page] = {}

    def expect(self, is_so: object, fault: str) -> None:
        self.faults += [] if is_so else [fault]

    def run(self, *arguments: str, text: str = "") -> Any:
        command = [self.binary, *arguments, "--json"]
        return json.loads(subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout)

    def export(self, puzzle: str | Path, *options: str) -> Path:
        path = self.folder / f"{Path(puzzle).stem}.html"
        reply = self.run("export", str(puzzle), *options, "--to", "html", "--output", str(path))
        assert reply.get("files"), reply
        return path

    def new_page(self, size: Size, script: str, moves: bool) -> Page:
        page = self.browser.new_page(
            viewport={"width": size[0], "height": size[1]},
            is_mobile=size != DESKTOP,
            has_touch=size != DESKTOP,
            reduced_motion="no-preference" if moves else "reduce",
            permissions=["clipboard-read", "clipboard-write"],
        )
        page.on("pageerror", lambda error: self.faults.append(f"script error: {error}"))
        page.on("request", lambda sent: self.expect(sent.is_navigation_request(), f"it fetches {sent.url[:60]}"))
        page.add_init_script((HERE / "player.js").read_text() + script)
        return page

    @contextmanager
    def opened(self, path: Path, size: Size, script: str = "", moves: bool = False, reuse: bool = False) -> Iterator[Page]:
        """A new page costs more than a game does, so the games share one of each size."""
        page = reuse and self.pages.pop(size, None) or self.new_page(size, script, moves)
        try:
            page.goto(path.as_uri())
            yield page
        except BrowserError as error:
            self.faults.append(f"{size}: {error.message[:300]}")
        if reuse:
            self.pages[size] = page
        else:
            page.close()

    def copied(self, page: Page, button: str) -> str:
        page.get_by_role("button", name=button).click()
        page.wait_for_selector("#copied:has-text('Copied')")
        return page.evaluate("navigator.clipboard.readText()")

    def game(self, puzzle: str) -> None:
        """A best plan wins, each stray crossing gets the program's verdict, and the copied answer is optimal."""
        path, best = self.export(puzzle), self.run("solve", puzzle)
        plan = [{part: step[part] for part in ["crew", "stay", "from", "to", "raft"] if part in step} for step in best["moves"] or []]
        worth = "".join(f", {part} {best[part]}" for part in ["time", "score"] if best.get(part) is not None)
        win = f"You did it in {len(plan)} crossing{'s' * (len(plan) != 1)}{worth}."
        self.expect(path.stat().st_size < 1_000_000, "the page is over 1 MB")
        answers, tries = [], []
        for size in [PHONE, TURNED, DESKTOP]:
            with self.opened(path, size, reuse=True) as page:
                heads = page.evaluate("entries[0].puzzle.entities.length")
                wanted = {"heads": heads, "mustFit": Path(puzzle).stem not in CROWDED, "strays": 3 * (size == DESKTOP)}
                played = page.evaluate("wanted => player.play(wanted)", {"plan": plan, **wanted})
                self.faults += [f"{size}: {fault}" for fault in played["faults"]]
                self.expect(played["status"].startswith(win) == bool(plan), f"{size}: {played['status']}")
                tries += played["tries"]
                if size != TURNED:
                    answers.append(self.copied(page, "Copy my answer" if plan else "I think that it is impossible"))
        # The plan follows, since an answer that never names the only rower is read as having left the rower implied.
        rows = answers + [plan[: one["before"]] + [one["tried"]] + plan for one in tries]
        # This is `verify` for many answers at once.
        marks = self.run("mark", puzzle, "-", text="".join(json.dumps({"id": 1, "answer": row}) + "\n" for row in rows))["rows"]
        self.expect([mark["verdict"] for mark in marks[: len(answers)]] == ["optimal"] * 2, f"it is marked {marks[:2]}")
        for one, mark in zip(tries, marks[len(answers) :], strict=True):
            reason = mark["reason"] if mark["step"] == one["before"] + 1 else None
            self.expect(one["said"] == (reason and f"{reason[0].upper()}{reason[1:]}."), f"{one}, but the mark is {mark}")
            self.refusals += bool(reason)

    def cross(self, page: Page, crews: list[str]) -> None:
        for crew in crews:
            for name in crew.split():
                page.get_by_role("button", name=name).click()
            page.locator("#stage .raft").click(position={"x": 5, "y": 10})

    def measuring(self) -> None:
        with self.opened(self.export("couples-and-island"), DESKTOP) as page:
            for style, words in BREAKAGES:
                tag = page.add_style_tag(content=style)
                found = page.evaluate("player.layout({heads: 8, mustFit: true})")
                self.expect(any(words in fault for fault in found), f"not noticed: {style}")
                tag.evaluate("tag => tag.remove()")

    def keys(self) -> None:
        """With the animations on, and each cut short by the next key."""
        with self.opened(self.export("wolf-goat-cabbage", "--key"), DESKTOP, moves=True) as page:
            for keys, said in [
                ("1 2 Enter", "The Goat eats the Cabbage on the left bank."),
                ("3", "3 are too many: the raft holds 2."),
                ("2 3 Enter 2", "Wolf is on the left bank, where nobody can board now."),
                ("1 Enter u r 1 3 Enter 1 Enter 1 2 Enter 1 3 Enter 1 4 Enter 1 Enter 1 3 Enter", "You did it in 7 crossings: the best possible!"),
                ("1 3 Enter 1 3 Enter", "You did it in 9 crossings; the best is 7 crossings."),
            ]:
                for key in keys.split():
                    page.keyboard.press(key)
                self.expect(page.inner_text("#status") == said, f"{keys}: {page.inner_text('#status')}")
            page.wait_for_function("() => document.querySelectorAll('.place:last-child .figure').length === 4")

    def storage(self) -> None:
        path = self.export("wolf-goat-cabbage")
        stored = "Storage.prototype.getItem = () => "
        first = {"raft": 0, "from": 0, "to": 1, "crew": [0, 2], "stay": []}
        for script, kept in [
            ("", 1),
            ("Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})", 0),
            ("Storage.prototype.setItem = () => { throw new Error('full') }", 0),
            (stored + "'{\"version\": 1, \"mo'", 0),
            (stored + "'{\"version\": 1, \"moves\": [null], \"win\": 7}'", 0),
        ]:
            with self.opened(path, PHONE, script) as page:
                self.cross(page, WOLF[:1])
                self.expect(page.inner_text("#tally") == "1 crossing", f"no game with: {script}")
                page.reload()
                self.expect(page.locator("#made tbody tr").count() == kept, f"a reload goes wrong with: {script}")
        with self.opened(path, PHONE, stored + repr(json.dumps({"version": 1, "moves": [first, first], "win": [first]}))) as page:
            self.expect(page.inner_text("#tally") == "1 crossing", "version 1 is not read as far as it is legal")

    def sheets(self, page: Page, paper: str = "A4") -> list[str]:
        text = subprocess.run(["pdftotext", "-", "-"], input=page.pdf(format=paper), capture_output=True, check=True)
        return [" ".join(sheet.split()) for sheet in text.stdout.decode().split("\f")[:-1]]

    def pack(self) -> None:
        folder, ids = self.folder / "pack", ["a1", "a2", "a10"]
        folder.mkdir()
        for id, name in zip(ids, ["wolf-goat-cabbage", "four-couples", "the-long-way-over"]):
            source = next(SCENARIOS.glob(f"{name}.*"))
            shutil.copy(source, folder / f"{id}{source.suffix}")
        with self.opened(self.export(folder), PHONE) as page:
            for paper in ["A4", "Letter"]:
                sheets = self.sheets(page, paper)
                self.expect([sheet.split()[0] for sheet in sheets] == ids, f"{paper} has no sheet for each: {sheets}")
                self.expect(all("Name" in sheet and " 60" in sheet for sheet in sheets), f"{paper} lacks lines")
            page.click("#menu li a")
            self.cross(page, WOLF[:2])
            self.copied(page, "Copy my answer")
            self.expect("not solved yet" in page.inner_text("#copied"), "an unfinished game is copied with no caution")
            self.cross(page, WOLF[2:])
            page.click("#onward")
            page.wait_for_selector("#id:text-is('a2')")
            page.click("#to-menu")
            page.reload()
            self.expect(page.locator(".tick").all_inner_texts() == ["✓", "2", "3"], "the win has no tick")

    def printing(self) -> None:
        for name, shown in [("tired-rowers", "Sailor1: tired 1/2"), ("larks-and-owls", "by night"), ("four-couples", "No solution")]:
            with self.opened(self.export(name, "--key"), DESKTOP, "window.print = () => {}") as page:
                self.expect([shown in sheet for sheet in self.sheets(page)] == [False, True], f"{name}: no key follows")
                page.click("#print-worksheets")
                self.expect([len(self.sheets(page)) for _ in range(2)] == [1, 1], f"{name}: the worksheet is not alone")

    def key(self) -> None:
        with self.opened(self.export("before-the-flood", "--key"), PHONE) as page:
            self.expect("Solved" not in page.inner_text("body"), "the key shows unasked")
            page.dblclick("#reveal")
            self.expect(page.inner_text("#status").startswith("The start."), "a double click leaves the start")
            self.faults += page.evaluate("player.stepThrough({heads: 6, mustFit: true})")
            score = self.run("solve", "before-the-flood")["score"]
            self.expect(page.inner_text("#tally") == f"3 crossings, score {score}", "the score is not shown")
            page.set_viewport_size({"width": TURNED[0], "height": TURNED[1]})
            page.wait_for_selector("#stage .across")
            self.faults += page.evaluate("player.layout({heads: 6, mustFit: true})")
            for action, step in [(lambda: page.keyboard.press("ArrowLeft"), "2"), (lambda: page.click("#rewind"), "0"), (lambda: page.click("#key tbody tr"), "1")]:
                action()
                self.expect(page.input_value("#slider") == step, f"step {step} is not reached")
            page.click("#play")
            page.wait_for_selector("#status:has-text('3 of 3')")

    def too_large(self) -> None:
        with self.opened(self.export("missionaries", "--set", "n=200", "--set", "k=4", "--key"), PHONE) as page:
            self.expect("only to read and print" in page.inner_text("#status"), "it does not say that it cannot be played")
            page.click("#reveal")
            self.faults += page.evaluate("player.stepThrough({heads: 400, mustFit: true})")

    def markup(self) -> None:
        with self.opened(self.export(HERE / "puzzles/markup.json", "--key"), DESKTOP) as page:
            page.keyboard.type("23\n")
            self.expect("<u>" in page.inner_text("#status.bad"), "a reason lost the scenario's text")
            page.click("#reveal")
            self.sheets(page)
            self.expect(page.locator("u").count() == 0, "the scenario's text became markup")
            for part in ["h1", "#rules", "#stage", "#key .moves", "#key .story", "#paper"]:
                self.expect("<u>" in page.text_content(part), f"{part} lost the scenario's text")
        with self.opened(self.export(HERE / "puzzles/markup.json", "--story"), DESKTOP) as page:
            self.expect("<u>" in page.inner_text("#rules .story"), "the story is not above the rules as text")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the riverx-tui to test")
    parser.add_argument("names", nargs="*", help="run only the checks with one of these in their name")
    arguments = parser.parse_args()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        # Without a chromium on the PATH, Playwright uses its own.
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        checker = Checker(arguments.binary, browser, Path(folder).resolve())
        general = ["measuring", "keys", "storage", "pack", "printing", "key", "too_large", "markup"]
        checks = {name: getattr(checker, name) for name in general}
        built_in = [file.stem for file in sorted(SCENARIOS.iterdir()) if file.suffix in [".json", ".river"]]
        for puzzle in built_in + [str(file) for file in sorted((HERE / "puzzles").glob("*.json"))]:
            checks[f"play {Path(puzzle).stem}"] = lambda puzzle=puzzle: checker.game(puzzle)
        chosen = [name for name in checks if not arguments.names or any(part in name for part in arguments.names)]
        failed = 0
        for name in chosen:
            checker.faults = []
            checks[name]()
            failed += bool(checker.faults)
            print("FAIL" if checker.faults else "ok  ", name, *(f"\n       {fault}" for fault in checker.faults[:8]), flush=True)
    print(f"{len(chosen) - failed} of {len(chosen)} passed, with {checker.refusals} refusals compared")
    return 1 if failed or not chosen else 0


if __name__ == "__main__":
    sys.exit(main())
