"""The arcade's front: pick a game and an agent, then play, watch or race."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import pygame

from qarcade.agents import built_in
from qarcade.games.level import Level
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import CYAN, GOLD, MIST, PINK
from qarcade.ui.menus import gallery, launch
from qarcade.ui.menus.choice import Choice
from qarcade.ui.menus.contest_forms import open_challenge
from qarcade.ui.menus.menu_scene import MenuScene
from qarcade.ui.menus.more import More
from qarcade.ui.menus.opening import open_path
from qarcade.ui.menus.preview import Preview
from qarcade.ui.menus.selection import Selection
from qarcade.ui.menus.settings_form import open_settings
from qarcade.ui.window.controls import LEFT, RIGHT, way_pressed
from qarcade.ui.window.scene import Host, clicked

HINTS = {
    "game": "Left and right change the game.",
    "level": "Left and right change the level.",
    "play": "You play. Arrows, WASD or a gamepad.",
    "watch": "A bot starts from nothing, and learns as you look on.",
    "race": "Learners side by side, on the same course.",
    "beat": "You against a bot, on the same course.",
    "settings": "α, γ, ε, the seed, and the level's options.",
    "more": "Race lanes, files, the editor, saved bots and high scores.",
    "quit": "Close the window.",
}
PREVIEW_BOX = Box(16, 92, 808, 468)
HINT_BOX = Box(840, 520, 424, 42)
SCORES_SHOWN = 2


class Front(MenuScene):
    box = Box(844, 100, 412, 404)
    text_size = 20
    row_height = 40

    def __init__(self, app: Host, choice: Choice | None = None) -> None:
        super().__init__(app)
        self.selection = Selection(choice or Choice())
        self.preview = Preview(self.selection)
        self.selected = "play"
        self._in_selectors: tuple[Choice, str] | None = None  # the choice and the agent that they show

    def enter(self) -> None:
        self.selection.refresh()
        self.rebuild()

    def leave(self) -> None:
        self.preview.stop_practice()

    def back(self) -> None:
        if self.selected == "quit":
            self.app.quit()
        else:
            self.selected = "quit"
            self.menu.select_widget("quit")

    def open_file(self, path: Path) -> None:
        open_path(self.app, self.selection, path)

    def fill(self, menu: Any) -> None:
        self._set_selectors(menu)
        with_level = self.selection.with_level
        menu.add.button("Play", with_level, self.app, self._play, button_id="play")
        menu.add.button("Watch it learn", with_level, self.app, self._watch, button_id="watch")
        menu.add.button("Race", with_level, self.app, self._race, button_id="race")
        menu.add.button("Beat the bot", with_level, self.app, self._beat_the_bot, button_id="beat")
        menu.add.button("Settings", with_level, self.app, self._open_settings, button_id="settings")
        menu.add.button("More", self._open_more, button_id="more")
        menu.add.button("Quit", self.app.quit, button_id="quit")

    def _set_selectors(self, menu: Any) -> None:
        selection = self.selection
        games = {game.title: index for index, game in enumerate(selection.games) if game.levels}
        levels = selection.games[selection.game_index].levels
        self.selector(menu, "game", "Game   ", games, selection.game_index, selection.pick_game)
        self.selector(menu, "level", "Level  ", levels, selection.choice.source, selection.pick_level)
        self.selector(menu, "agent", "Agent  ", selection.agents(), selection.agent, selection.pick_agent)
        self._in_selectors = (selection.choice, selection.agent)

    def _follow_selection(self) -> None:
        if self._in_selectors != (self.selection.choice, self.selection.agent):
            self._set_selectors(self.menu)

    def _play(self, level: Level) -> None:
        launch.play(self.app, level, self.selection.choice.seed)

    def _watch(self, level: Level) -> None:
        launch.watch(self.app, level, self.selection.choice)

    def _race(self, level: Level) -> None:
        launch.race(self.app, level, self.selection.choice)

    def _beat_the_bot(self, level: Level) -> None:
        if level.practice:
            open_challenge(self.app, self.selection, level)
        else:
            choice = self.selection.choice
            lanes = (launch.YOU_LANE, choice.agent or level.default_agent)
            launch.race(self.app, level, replace(choice, lanes=lanes))

    def _open_settings(self, level: Level) -> None:
        open_settings(self.app, self.selection, level)

    def _open_more(self) -> None:
        self.app.push(More(self.app, self.selection))

    def handle(self, event: pygame.event.Event) -> None:
        way = way_pressed(event)
        if way in (LEFT, RIGHT) and not self.is_on_selector:
            step = 1 if way == RIGHT else -1
            self.selection.pick_game(self.selection.game_index + step)
        elif clicked(event) and gallery.ROW.holds(self.app.pointer):
            self._click_gallery()
        else:
            super().handle(event)
        self._follow_selection()

    def _click_gallery(self) -> None:
        index = gallery.game_at(self.app.pointer, self.selection.games)
        if self.selection.games[index].levels:
            self.selection.pick_game(index)
        else:
            self._open_more()

    def update(self, seconds: float) -> None:
        self.selection.poll()
        self.preview.update(seconds)
        self._follow_selection()

    def hint(self) -> str:
        if self.selected != "agent":
            return HINTS.get(self.selected or "", "")
        agent = built_in().get(self.selection.agent)
        return f"{agent.title}: {agent.about}" if agent else "Your own agent."

    def draw(self, canvas: Canvas) -> None:
        self._draw_sign(canvas)
        self._draw_best_scores(canvas)
        self.preview.draw(canvas, PREVIEW_BOX)
        gallery.draw_gallery(canvas, self.selection.games, self.selection.game_index, self.app.pointer)
        super().draw(canvas)
        canvas.paragraph(self.hint(), HINT_BOX, 15, MIST, centred=True)

    def _draw_sign(self, canvas: Canvas) -> None:
        pose = int(self.app.time * 3) % 2
        canvas.sprite(f"robot-cyan-{pose}", (50, 46), 64)
        q_width = canvas.headline("Q", (98, 50), 56, PINK)
        canvas.headline(" Arcade", (84 + q_width, 50), 56, GOLD)
        canvas.text("Play it. Watch it learn. Race it.", (480, 50), 17, CYAN)

    def _draw_best_scores(self, canvas: Canvas) -> None:
        if self.preview.level and self.preview.scores:
            best = list(self.preview.scores.items())[:SCORES_SHOWN]
            scores = "   ".join(f"{player} {score:,.6g}" for player, score in best)
            canvas.text(f"Best: {scores}", (1262, 50), 14, MIST, "midright", width=420)
