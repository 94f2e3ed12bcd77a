"""What the menus share: the choice so far, its level, and the games to choose from."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from qarcade.agents import built_in
from qarcade.errors import InputError
from qarcade.games.level import Level
from qarcade.lanes.jobs import Latest
from qarcade.ui.menus.choice import Choice
from qarcade.ui.menus.gallery import LONGEST_NAME, GameTile, built_in_games, your_game
from qarcade.ui.window.dialogs import Waiting
from qarcade.ui.window.scene import Host


class Selection:
    def __init__(self, choice: Choice) -> None:
        self.choice = choice
        self.level: Level | None = None  # None until it has loaded
        self.error = ""  # why it did not load
        self._usual_agent = Level.default_agent
        self._loading = Latest[Level]()
        self._built_in = built_in_games()
        self._yours = your_game([])
        self._list_your_levels()

    @property
    def games(self) -> list[GameTile]:
        """The built-in games, and then the user's own levels as one more, which may be empty."""
        return [*self._built_in, self._yours]

    @property
    def game_index(self) -> int:
        return next(index for index, game in enumerate(self.games) if game.has(self.choice.source))

    @property
    def agent(self) -> str:
        return self.choice.agent or self._usual_agent

    def agents(self) -> dict[str, str]:
        """The agents' names, by what the menus call them."""
        names = {agent.title: name for name, agent in built_in().items()}
        if self.choice.own_agent:
            class_name = self.choice.own_agent.rpartition(":")[2]
            names[class_name[:LONGEST_NAME]] = self.choice.own_agent
        return names

    def choose(self, choice: Choice) -> None:
        self.choice = choice
        if not any(game.has(choice.source) for game in self.games):
            self._list_your_levels()
        self._start_loading()

    def pick_level(self, source: str | Path) -> None:
        self.choose(replace(self.choice, source=source, options={}, settings={}, race_steps=None))

    def pick_game(self, index: int) -> None:
        """The first level of that game. The index wraps round at both ends."""
        games = [game for game in self.games if game.levels]
        sources = list(games[index % len(games)].levels.values())
        self.pick_level(sources[0])

    def pick_agent(self, agent: str) -> None:
        self.choice = replace(self.choice, agent=agent)

    def refresh(self) -> None:
        """Read the files again, since another screen may have saved a level."""
        self._list_your_levels()
        self._start_loading()

    def poll(self) -> None:
        """Take the level, if it has just finished loading."""
        try:
            level = self._loading.poll()
        except InputError as error:
            self.error = str(error)
            return
        if level:
            self.level = level
            self._usual_agent = level.default_agent

    def with_level(self, app: Host, then: Callable[[Level], object]) -> None:
        """Call `then` with the level: at once if it has loaded, and otherwise after a waiting screen."""
        if self.level:
            then(self.level)
        else:
            app.push(Waiting(app, "Opening the level", lambda progress: self.choice.load(), then))

    def _start_loading(self) -> None:
        self.level = None
        self.error = ""
        self._loading.request(self.choice.load)

    def _list_your_levels(self) -> None:
        opened = list(self._yours.levels.values())
        if not any(game.has(self.choice.source) for game in self._built_in):
            opened.append(self.choice.source)
        self._yours = your_game(opened)
