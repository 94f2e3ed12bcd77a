"""The window's part of benchmark.py."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace

import numpy as np
import pygame
from benchmark import show

import qarcade as qa
from qarcade.ui.editor.opening import open_editor
from qarcade.ui.lab.lab import TURBO, Lab
from qarcade.ui.menus import launch, readings, setup
from qarcade.ui.menus.choice import Choice
from qarcade.ui.menus.front import Front
from qarcade.ui.menus.more import More
from qarcade.ui.window.app import App, open_window
from qarcade.ui.window.controls import key_event
from qarcade.ui.window.dialogs import Waiting

FOUR = ("q-learning", "sarsa", "expected-sarsa", "double-q")
SECONDS = 4
# Reports the time to the first menu frame, and from choosing Watch to its first step.
PROBE = """
import os, time, pygame
from qarcade.cli.main import main
from qarcade.ui.window.app import App
frame, marks = App.frame, []
def timed(app, events, seconds):
    drew = frame(app, events, seconds)
    if not marks:
        marks.append(time.time())
        for key in (pygame.K_DOWN, pygame.K_RETURN):
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key, unicode="", mod=0))
    if hasattr(app.scene, "lane") and app.scene.lane.run.steps:
        print(marks[0], time.time() - marks[0], flush=True)
        os._exit(0)
    return drew
App.frame = timed
main([])
"""


class Bench:
    def __init__(self):
        self.app = App(open_window())
        self.front, self.clock = Front(self.app), pygame.time.Clock()
        self.app.push(self.front)
        self.app.tune()

    def frames(self, seconds, key=None):
        """Each frame's work in milliseconds, the flip included. `key` is pressed twice a second."""
        work, end = [], time.perf_counter() + seconds
        while time.perf_counter() < end:
            passed = min(0.1, self.clock.tick(60) / 1000)
            events = pygame.event.get() + [key_event(key)] * bool(key and len(work) % 30 == 29)
            began = time.perf_counter()
            if self.app.frame(events, passed):
                pygame.display.flip()
            work.append(1000 * (time.perf_counter() - began))
        return work

    def open(self, start, turbo=False, wait=True):
        while self.app.scene is not self.front:
            self.app.pop()
        start()
        while isinstance(scene := self.app.scene, Waiting) or (wait and not getattr(scene, "ready", True)):
            self.frames(0.05)
        if isinstance(scene, Lab) and turbo:
            scene.set_rate(TURBO)
            scene.budget = 10**14
            for lane in scene.lanes:
                lane.limit, lane.until_converged = scene.budget, False
        self.frames(0.3)
        return scene


def screens(bench):
    app, front, rows = bench.app, bench.front, []
    big, four = qa.load_level("maze", size=(500, 500)), Choice(lanes=FOUR)

    def measure(name, start, key=None, **how):
        bench.open(start, **how)
        work = bench.frames(SECONDS, key)
        rows.append([name, *(f"{np.percentile(work, share):.1f}" for share in (50, 99))])

    measure(
        "Watch while its loop compiles",
        lambda: launch.watch(app, qa.load_level("lake-8x8"), Choice(agent="dyna-q")),
        wait=False,
    )
    for name in ("snake", "flap", "paddle", "crossing", "muncher", "cliff", "six-rooms"):
        level = qa.load_level(name)
        measure(f"Play {name}", lambda level=level: launch.play(app, level), pygame.K_UP)
        measure(f"Race {name}, four lanes in turbo", lambda level=level: launch.race(app, level, four), turbo=True)
    measure("Watch 500x500 in turbo", lambda: launch.watch(app, big), turbo=True)
    measure("Race 500x500, four lanes in turbo", lambda: launch.race(app, big, four), turbo=True)
    race = bench.open(lambda: launch.race(app, qa.load_level("lake-8x8"), Choice()))
    measure("Was it luck?", race.check_luck)
    measure("Editor, 500x500", lambda: open_editor(app, big), pygame.K_RIGHT)
    measure("File preview, 500x500", lambda: readings.show_reading(front, replace(four, source="maze"), big))
    measure("Settings", lambda: setup.open_settings(front, big), pygame.K_DOWN)
    measure("More", lambda: app.push(More(front)), pygame.K_DOWN)
    measure("Menu, leafing through the games", lambda: None, pygame.K_RIGHT)
    show("Work per frame at 1280x720, in ms", ["Screen", "Median", "99th percentile"], rows)


def speeds(bench):
    rows = []
    for name in ("cliff", "flap"):
        run = bench.open(lambda name=name: launch.watch(bench.app, qa.load_level(name)), turbo=True).lane.run
        steps, began = run.steps, time.perf_counter()
        bench.frames(SECONDS)
        shown = (run.steps - steps) / (time.perf_counter() - began)
        bench.app.scene.toggle_pause()
        bench.frames(0.5)
        unseen = qa.train(name, steps=run.steps)
        rows.append([f"Turbo on {name}", f"{shown / (unseen.steps / unseen.seconds):.0%} of the speed with no window"])
    used = time.process_time()
    bench.frames(SECONDS)
    rows.append(["Paused", f"{(time.process_time() - used) / SECONDS:.1%} of a core"])
    with tempfile.TemporaryDirectory() as fresh:
        for when, home in (("first run ever", fresh), ("warm", os.environ["QARCADE_HOME"])):
            began, environment = time.time(), os.environ | {"QARCADE_HOME": home}
            output = subprocess.run([sys.executable, "-c", PROBE], env=environment, capture_output=True).stdout
            shown_at, first_step = map(float, output.split()[-2:])
            rows.append([f"Launch to the menu, {when}", f"{shown_at - began:.2f} s"])
            rows.append([f"Choosing Watch to its first step, {when}", f"{first_step:.2f} s"])
    show("The window", ["Measure", "Result"], rows)


def soak(bench):
    run, rows = bench.open(lambda: launch.watch(bench.app, qa.load_level("find-ball")), turbo=True).lane.run, []
    for minute in range(1, 11):
        bench.frames(60)
        rows.append([minute, f"{run.steps:,}", f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"])
    show("Ten minutes of turbo on find-ball", ["Minute", "Steps", "Peak memory"], rows)


if __name__ == "__main__":
    bench = Bench()
    for section in [soak] if sys.argv[1:] == ["soak"] else [screens, speeds]:
        section(bench)
    bench.app.quit()
