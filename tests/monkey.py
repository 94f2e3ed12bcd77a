"""Random keys, clicks, resizes and dropped files. Run it alone with: python tests/monkey.py 100000 [SEED]"""

import collections
import os
import random
import sys
import tempfile
from concurrent.futures import wait
from pathlib import Path
from unittest import mock

import pygame
from driver import FRAME, Driver

from qarcade.ui.menus.browser import Browser
from qarcade.ui.menus.more import More
from qarcade.ui.window.controls import key_event
from qarcade.ui.window.dialogs import Waiting

KEYS = [*"abcdefgjklmnopqrstuvwxyz0123456789-=[],./", "tab", "backspace", "f11", "page up", "page down", "escape"]
KEYS += ["up", "down", "down", "left", "right", "return", "space"] * 5
SIZES = [(1, 1), (90, 700), (320, 200), (640, 360), (1280, 720), (3840, 2160), *[(800, 600)] * 9]
FILES = {
    "maze.txt": b"#####\n#S..#\n#.#G#\n#####",
    "both.csv": b"2,0,3\n1,1,1",
    "bare.csv": b"0,0,0\n1,1,0",
    "matrix.csv": b"-1,0,-1\n0,-1,100\n-1,-1,-1",
    "shut.txt": b"S#G",
    "small.lay": b"%%%%%%\n%P.oG%\n%%%%%%",
    "junk.bin": bytes(range(256)),
    "broken.qbot": b"PK",
    "bot.qbot": (Path(__file__).parent / "stored" / "cliff-1.qbot").read_bytes(),
}
EVENTS_A_FRAME, EVENTS_AN_OUTING = 4, 120


def random_events(luck, driver, folder):
    Event, roll = pygame.event.Event, luck.random()
    at = tuple(luck.randrange(side) for side in driver.app.canvas.surface.get_size())
    if roll < 0.66:
        name = luck.choice(KEYS)
        key = pygame.key.key_code(name)
        return [key_event(key, True, name * (len(name) == 1)), *[key_event(key, False)] * (luck.random() < 0.9)]
    motion = Event(
        pygame.MOUSEMOTION, pos=at, rel=(luck.randint(-99, 99), 9), buttons=[luck.random() < 0.3 for _ in range(3)]
    )
    if roll < 0.88:
        kinds = [pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP][: luck.choice([0, 1, 2, 2, 2])]
        return [motion, *(Event(kind, pos=at, button=luck.choice([1, 1, 1, 3])) for kind in kinds)]
    if roll < 0.92:
        return [motion, Event(pygame.MOUSEWHEEL, x=0, y=luck.randint(-3, 3))]
    if roll < 0.99:
        return [luck.choice([
            Event(pygame.JOYBUTTONDOWN, button=luck.randrange(2, 16)),
            Event(pygame.JOYHATMOTION, value=(luck.randint(-1, 1), luck.randint(-1, 1))),
            Event(pygame.JOYAXISMOTION, axis=luck.randrange(4), value=luck.uniform(-1, 1)),
            Event(pygame.WINDOWFOCUSLOST),
        ])]  # fmt: skip
    if roll < 0.996:
        driver.resize(luck.choice(SIZES))
        return []
    return [Event(pygame.DROPFILE, file=str(folder / luck.choice([*FILES, "missing", "."])))]


def go_somewhere(luck, driver):
    """No screen is a dead end: Esc leads home from it. Then set off for another, by the menu's own keys."""
    for _ in range(12):
        if driver.scene is not driver.front:
            driver.press("escape")
    assert driver.scene is driver.front, f"Esc does not lead out of {driver.scene}"
    levels = [source for game in driver.selection.games for source in game.levels.values()]
    driver.selection.pick_level(luck.choice(levels))
    driver.choose(luck.choice(["play", "watch", "watch", "race", "race", "beat", "settings", "more", "more", "more"]))
    if isinstance(driver.scene, More):
        driver.press(*["down"] * luck.randrange(7), "return")


def rampage(count, seed, folder):
    """Gives how many events each kind of screen received."""
    for name, data in FILES.items():
        (folder / name).write_bytes(data)
    luck, driver, seen, visit = random.Random(seed), Driver(), collections.Counter(), Browser.visit

    def stay_inside(browser, path):
        visit(browser, path if Path(os.path.abspath(path)).is_relative_to(folder) else folder)

    with mock.patch.object(Browser, "visit", stay_inside):
        for sent in range(0, count, EVENTS_A_FRAME):
            if not driver.app.scenes:
                driver = Driver()
            if sent % EVENTS_AN_OUTING == 0:
                go_somewhere(luck, driver)
            if isinstance(driver.scene, Waiting) and luck.random() < 0.5:
                wait([driver.scene.job], 5)
                driver.frames(1)
            seen[type(driver.scene).__name__] += EVENTS_A_FRAME
            events = [event for _ in range(EVENTS_A_FRAME) for event in random_events(luck, driver, folder)]
            driver.app.frame(events, luck.choice([FRAME, 0.1]))
    driver.app.quit()
    return seen


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "QARCADE_HOME": scratch}
        os.chdir(scratch)
        print(rampage(int(sys.argv[1]), int((*sys.argv, 0)[2]), Path(scratch)))
