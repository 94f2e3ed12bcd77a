"""The window's part of benchmark.py."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial

import numpy as np
import pygame
from benchmark import show

import qarcade as qa
from qarcade.lanes.speed import TURBO
from qarcade.ui.editor.opening import open_editor
from qarcade.ui.lab.lab import Lab
from qarcade.ui.menus import launch
from qarcade.ui.menus.choice import Choice
from qarcade.ui.menus.front import Front
from qarcade.ui.menus.more import More
from qarcade.ui.menus.readings import Readings, only_reading
from qarcade.ui.menus.settings_form import open_settings
from qarcade.ui.window.app import FRAMES_A_SECOND, LONGEST_FRAME, App
from qarcade.ui.window.controls import key_event
from qarcade.ui.window.dialogs import Waiting
from qarcade.ui.window.display import open_window

FOUR_AGENTS = ("q-learning", "sarsa", "expected-sarsa", "sarsa-lambda")
SECONDS = 4
FRAMES_BETWEEN_KEYS = 30
MORE_STEPS_THAN_FIT = 10**14
SOAK_MINUTES = 10
# Reports the time to the first menu frame, and from choosing Watch to its first step.
PROBE = """
import os, time, pygame
from qarcade.cli.main import main
from qarcade.ui.window.app import App

frame = App.frame
menu_shown_at = None

def timed(app, events, seconds):
    global menu_shown_at
    drew = frame(app, events, seconds)
    if menu_shown_at is None:
        menu_shown_at = time.time()
        for key in (pygame.K_DOWN, pygame.K_RETURN):
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key, unicode="", mod=0))
    if hasattr(app.scene, "runner") and app.scene.runner.steps:
        print(menu_shown_at, time.time() - menu_shown_at, flush=True)
        os._exit(0)
    return drew

App.frame = timed
main([])
"""


class Bench:
    def __init__(self):
        self.app = App(open_window())
        self.front = Front(self.app)
        self.clock = pygame.time.Clock()
        self.app.push(self.front)
        self.app.tune()

    def frames(self, seconds, key=None):
        """Each frame's work in milliseconds, the flip included. `key` is pressed twice a second."""
        work = []
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            passed = min(LONGEST_FRAME, self.clock.tick(FRAMES_A_SECOND) / 1000)
            events = pygame.event.get()
            if key and (len(work) + 1) % FRAMES_BETWEEN_KEYS == 0:
                events.append(key_event(key))
            began = time.perf_counter()
            if self.app.frame(events, passed):
                pygame.display.flip()
            work.append(1000 * (time.perf_counter() - began))
        return work

    def open(self, start, turbo=False, compiled=True):
        """The scene that `start` opens from the menu, once it is there and, if asked, `compiled`."""
        while self.app.scene is not self.front:
            self.app.pop()
        start()
        while isinstance(self.app.scene, Waiting):
            self.frames(0.05)
        scene = self.app.scene
        while compiled and isinstance(scene, Lab) and not scene.runner.ready:
            self.frames(0.05)
        if turbo:
            scene.runner.speed.set_rate(TURBO)
            scene.runner.stop_at(MORE_STEPS_THAN_FIT)
        self.frames(0.3)
        return scene

    def watch_in_turbo(self, name):
        return self.open(partial(launch.watch, self.app, qa.load_level(name)), turbo=True).runner


def screens(bench):
    app = bench.app
    selection = bench.front.selection
    big_maze = qa.load_level("maze", size=(500, 500))
    lake = qa.load_level("lake-8x8")
    four_lanes = Choice(lanes=FOUR_AGENTS)
    rows = []

    def measure(name, start, key=None, **how):
        bench.open(start, **how)
        work = bench.frames(SECONDS, key)
        rows.append([name, f"{np.median(work):.1f}", f"{np.percentile(work, 99):.1f}"])

    measure("Watch while its loop compiles", partial(launch.watch, app, lake, Choice(agent="dyna-q")), compiled=False)
    for name in ("snake", "flap", "paddle", "crossing", "muncher", "blocks", "2048", "cliff", "six-rooms"):
        level = qa.load_level(name)
        measure(f"Play {name}", partial(launch.play, app, level), pygame.K_UP)
        measure(f"Race {name}, four lanes in turbo", partial(launch.race, app, level, four_lanes), turbo=True)
    measure("Watch 500x500 in turbo", partial(launch.watch, app, big_maze), turbo=True)
    measure("Race 500x500, four lanes in turbo", partial(launch.race, app, big_maze, four_lanes), turbo=True)
    race = bench.open(partial(launch.race, app, lake, Choice()))
    measure("Was it luck?", race.race_on_many_seeds)
    measure("Editor, 500x500", lambda: open_editor(app, big_maze), pygame.K_RIGHT)
    reading = only_reading(Choice("maze"), big_maze)
    measure("File preview, 500x500", lambda: app.push(Readings(app, selection, reading)))
    measure("Settings", lambda: open_settings(app, selection, big_maze), pygame.K_DOWN)
    measure("More", lambda: app.push(More(app, selection)), pygame.K_DOWN)
    measure("Menu, leafing through the games", lambda: None, pygame.K_RIGHT)
    show("Work per frame at 1280x720, in ms", ["Screen", "Median", "99th percentile"], rows)


def turbo_share(bench, name):
    """Turbo's speed, as a share of the speed with no window. It leaves the watch paused."""
    runner = bench.watch_in_turbo(name)
    steps_before = runner.steps
    began = time.perf_counter()
    bench.frames(SECONDS)
    in_the_window = (runner.steps - steps_before) / (time.perf_counter() - began)
    runner.speed.toggle_pause()
    bench.frames(0.5)
    unseen = qa.train(name, steps=runner.steps)
    return in_the_window / (unseen.steps / unseen.seconds)


def launch_rows(when, home):
    environment = os.environ | {"QARCADE_HOME": home}
    began = time.time()
    output = subprocess.run([sys.executable, "-c", PROBE], env=environment, capture_output=True).stdout
    menu_shown_at, to_first_step = map(float, output.split()[-2:])
    return [
        [f"Launch to the menu, {when}", f"{menu_shown_at - began:.2f} s"],
        [f"Choosing Watch to its first step, {when}", f"{to_first_step:.2f} s"],
    ]


def speeds(bench):
    rows = []
    for name in ("cliff", "flap"):
        rows.append([f"Turbo on {name}", f"{turbo_share(bench, name):.0%} of the speed with no window"])
    used_before = time.process_time()
    bench.frames(SECONDS)
    rows.append(["Paused", f"{(time.process_time() - used_before) / SECONDS:.1%} of a core"])
    with tempfile.TemporaryDirectory() as fresh_home:
        rows += launch_rows("first run ever", fresh_home)
    rows += launch_rows("warm", os.environ["QARCADE_HOME"])
    show("The window", ["Measure", "Result"], rows)


def soak(bench):
    runner = bench.watch_in_turbo("find-ball")
    rows = []
    for minute in range(1, SOAK_MINUTES + 1):
        bench.frames(60)
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        rows.append([minute, f"{runner.steps:,}", f"{megabytes:.0f} MB"])
    show("Ten minutes of turbo on find-ball", ["Minute", "Steps", "Peak memory"], rows)


def main():
    bench = Bench()
    if sys.argv[1:] == ["soak"]:
        soak(bench)
    else:
        screens(bench)
        speeds(bench)
    bench.app.quit()


if __name__ == "__main__":
    main()
