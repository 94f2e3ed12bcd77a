"""The arcade's front: pick a game and an agent, then play, watch or race."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import pygame
from pygame_menu.widgets import Selector

from qarcade.agents import built_in
from qarcade.games.arcade import ArcadeLevel
from qarcade.games.level import Level
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import CYAN, GOLD, MIST, PINK
from qarcade.ui.menus import launch, opening, setup
from qarcade.ui.menus.choice import Choice
from qarcade.ui.menus.gallery import ROW, built_in_games, draw_gallery, your_game
from qarcade.ui.menus.menu_scene import MenuScene
from qarcade.ui.menus.more import More
from qarcade.ui.menus.preview import Preview
from qarcade.ui.window.controls import LEFT, RIGHT, WAY_OF
from qarcade.ui.window.dialogs import Waiting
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


class Front(MenuScene):
    box, preview_box = Box(844, 100, 412, 404), Box(16, 92, 808, 468)
    text_size, row_height = 20, 40

    def __init__(self, app: Host, choice: Choice | None = None) -> None:
        super().__init__(app)
        self.choice, self.preview, self.selected = choice or Choice(), Preview(), "play"
        self._usual_agent = Level.default_agent
        self.games = built_in_games()
        built_in_names = [source for game in self.games for source in game.levels.values()]
        self.opened = [] if self.choice.source in built_in_names else [self.choice.source]
        self.games.append(your_game(self.opened))

    def open_file(self, path: Path) -> None:
        opening.open_path(self, path)

    @property
    def game_index(self) -> int:
        return next(index for index, game in enumerate(self.games) if self.choice.source in game.levels.values())

    @property
    def agent(self) -> str:
        return self.choice.agent or self._usual_agent

    def enter(self) -> None:
        self.opened = list(dict.fromkeys([*self.opened, *self.games[-1].levels.values()]))
        self.games[-1] = your_game(self.opened)
        self.preview.show(self.choice)
        self.rebuild()

    def leave(self) -> None:
        self.preview.level = None  # which stops its bot's practice

    def choose(self, choice: Choice) -> None:
        if not any(choice.source in game.levels.values() for game in self.games):
            self.opened.append(choice.source)
            self.games[-1] = your_game(self.opened)
        self.choice = choice
        self.preview.show(choice)
        self._set_selectors(self.menu)

    def pick_level(self, source: str | Path) -> None:
        self.choose(replace(self.choice, source=source, options={}, settings={}, race_steps=None))

    def pick_game(self, index: int) -> None:
        games = self.games if self.games[-1].levels else self.games[:-1]
        self.pick_level(next(iter(games[index % len(games)].levels.values())))

    def agents(self) -> dict[str, str]:
        own = {self.choice.own_agent.rpartition(":")[2][:17]: self.choice.own_agent} if self.choice.own_agent else {}
        return {agent.title: name for name, agent in built_in().items()} | own

    def _set_selectors(self, menu: Any) -> None:
        choice, game = self.choice, self.games[self.game_index]
        games = {each.title: index for index, each in enumerate(self.games) if each.levels}
        self.selector(menu, "game", "Game   ", games, self.game_index, self.pick_game)
        self.selector(menu, "level", "Level  ", game.levels, choice.source, self.pick_level)
        self.selector(menu, "agent", "Agent  ", self.agents(), self.agent, self._pick_agent)

    def fill(self, menu: Any) -> None:
        self._set_selectors(menu)
        buttons: dict[str, tuple[str, Callable[[], object]]] = {
            "play": ("Play", lambda: self.with_level(lambda level: launch.play(self.app, level, self.choice.seed))),
            "watch": (
                "Watch it learn",
                lambda: self.with_level(lambda level: launch.watch(self.app, level, self.choice)),
            ),
            "race": ("Race", lambda: self.with_level(lambda level: launch.race(self.app, level, self.choice))),
            "beat": ("Beat the bot", lambda: self.with_level(self._beat_the_bot)),
            "settings": ("Settings", lambda: self.with_level(lambda level: setup.open_settings(self, level))),
            "more": ("More", lambda: self.app.push(More(self))),
            "quit": ("Quit", self.app.quit),
        }
        for name, (words, action) in buttons.items():
            menu.add.button(words, action, button_id=name)

    def _pick_agent(self, agent: str) -> None:
        self.choice = replace(self.choice, agent=agent)

    def _beat_the_bot(self, level: Level) -> None:
        if isinstance(level, ArcadeLevel):
            setup.open_challenge(self, level)
        else:
            launch.race(
                self.app, level, replace(self.choice, lanes=(launch.YOU_LANE, self.choice.agent or level.default_agent))
            )

    def with_level(self, then: Callable[[Level], object]) -> None:
        if self.preview.level:
            then(self.preview.level)
        else:
            self.app.push(Waiting(self.app, "Opening the level", lambda progress: self.choice.load(), then))

    def back(self) -> None:
        if self.selected == "quit":
            self.app.quit()
        else:
            self.selected = "quit"
            self.menu.select_widget("quit")

    def handle(self, event: pygame.event.Event) -> None:
        way = WAY_OF.get(event.key) if event.type == pygame.KEYDOWN else None
        if way in (LEFT, RIGHT) and not isinstance(self.menu.get_selected_widget(), Selector):
            self.pick_game(self.game_index + way[1])
        elif clicked(event) and ROW.holds(self.app.pointer):
            index = int((self.app.pointer[0] - ROW.x) / ROW.w * len(self.games))
            self.pick_game(index) if self.games[index].levels else self.app.push(More(self))
        else:
            super().handle(event)

    def update(self, seconds: float) -> None:
        self.preview.update(seconds)
        if (level := self.preview.level) and level.default_agent != self._usual_agent:
            self._usual_agent = level.default_agent
            self._set_selectors(self.menu)

    def hint(self) -> str:
        if self.selected != "agent":
            return HINTS.get(self.selected or "", "")
        agent = built_in().get(self.agent)
        return f"{agent.title}: {agent.about}" if agent else "Your own agent."

    def draw(self, canvas: Canvas) -> None:
        canvas.sprite(f"robot-cyan-{int(self.app.time * 3) % 2}", (50, 46), 64)
        x = 98 + canvas.headline("Q", (98, 50), 56, PINK)
        canvas.headline(" Arcade", (x - 14, 50), 56, GOLD)
        canvas.text("Play it. Watch it learn. Race it.", (480, 50), 17, CYAN)
        if best := list(self.preview.scores.items())[:2] if self.preview.level else None:
            scores = "   ".join(f"{player} {score:,.6g}" for player, score in best)
            canvas.text(f"Best: {scores}", (1262, 50), 14, MIST, "midright", width=420)
        self.preview.draw(canvas, self.preview_box)
        draw_gallery(canvas, self.games, self.game_index, self.app.pointer)
        super().draw(canvas)
        canvas.paragraph(self.hint(), Box(840, 520, 424, 42), 15, MIST, centred=True)
