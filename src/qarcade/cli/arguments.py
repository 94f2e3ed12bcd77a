"""The command line's shape. It imports nothing heavy, so that --help is instant."""

import argparse
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from qarcade.errors import InputError
from qarcade.notation import parse_assignments, parse_place, parse_size
from qarcade.settings import Setting, Settings

LEVEL_OPTIONS = ("start", "goal", "moves", "corners", "wall", "slip", "rewards", "size", "obstacles")
AGENT_HELP = "a name from `qarcade levels`, or FILE.py:NAME"
AGENTS_HELP = "default: q-learning sarsa. One may have its own settings, as sarsa,alpha=0.1"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def _explained(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """argparse shows the message of no error but its own."""

    def parser(text: str) -> Any:
        try:
            return read(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error).rstrip(".")) from error

    return parser


place = _explained(parse_place)
size = _explained(parse_size)
assignments = _explained(parse_assignments)


def count(text: str) -> int:
    """A whole number, also as 1e6 or 1_000_000."""
    if re.fullmatch(r"\d{1,3}(\.\d{1,3})?e\d{1,2}", text) and float(text).is_integer():
        return int(float(text))
    return int(text)


def path(text: str) -> Path:
    return Path(text).expanduser()


def _level_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("level options").add_argument
    add("--start", type=place, metavar="CELL", help="ROW,COLUMN or a state, counting from 0")
    add("--goal", type=place, metavar="CELL", help="likewise")
    add("--moves", type=int, choices=(4, 8))
    add("--corners", choices=("cut", "no-cut"), help="whether a diagonal move may brush a wall")
    add("--wall", type=int, choices=(0, 1), help="which digit is the wall in a number grid")
    add("--slip", type=float, metavar="P", help="chance that a move goes sideways")
    add("--rewards", type=assignments, metavar="LIST", help="such as step=-1,goal=100,crash=-500")
    add("--size", type=size, metavar="ROWSxCOLUMNS", help="of a random maze (default 20x20) or a list of obstacles")
    add("--obstacles", type=float, metavar="P", help="share of a random maze that is rock (default 0.3)")
    add("--seed", type=int, metavar="N", help="same seed, same result (default 0)")


def _learning_options(parser: argparse.ArgumentParser, settings: Iterable[Setting]) -> None:
    note = "The level's own settings apply unless given. A value is constant unless its decay is given too."
    group = parser.add_argument_group("learning options", note)
    for setting in settings:
        _setting_option(group, setting)
    group.add_argument("--anyway", action="store_true", help="train even if it has been found hopeless")


def _setting_option(parser: Any, setting: Setting) -> None:
    flags = [f"--{name.replace('_', '-')}" for name in (setting.name, setting.option) if name]
    kinds: dict[type, tuple[Any, str]] = {float: (float, "X"), int: (count, "N"), str: (str, "NAME")}
    kind, metavar = kinds[type(setting.default)]
    parser.add_argument(*flags, type=kind, metavar=metavar, help=setting.about.replace("%", "%%"))


def _lengths(parser: argparse.ArgumentParser) -> Any:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--episodes", type=count, metavar="N", help="exactly this many episodes")
    either.add_argument("--steps", type=count, metavar="N", help="exactly this many steps")
    return either


def _until(parser: Any) -> None:
    about = "stop once greedy play is optimal (route, the default), or once its values have converged too"
    parser.add_argument("--until", choices=("route", "values"), help=about)


def _overwrite(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument("--overwrite", action="store_true", help=f"replace {what}")


def _json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object and nothing else")


def _level(parser: argparse.ArgumentParser, nargs: str | None = None) -> None:
    about = "a built-in name, a path, gym:ID, or FILE.py:NAME"
    parser.add_argument("level", metavar="LEVEL", nargs=nargs, help=about)
    _level_options(parser)


def _play(parser: Parser) -> None:
    _level(parser)
    parser.add_argument("--against", choices=("rookie", "skilled", "champion"), help="a bot to beat, in an arcade game")
    parser.add_argument("--agent", help="which agent that bot is")


def _watch(parser: Parser) -> None:
    _level(parser)
    parser.add_argument("--agent", help=AGENT_HELP)
    _until(parser)
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--bot", type=path, metavar="FILE", help="a saved bot, to show off its best policy")
    either.add_argument("--resume", type=path, metavar="FILE", help="a saved bot, to go on learning")


def _race(parser: Parser) -> None:
    _level(parser)
    parser.add_argument("--agents", nargs="+", metavar="A", help=f"`you` is a lane; {AGENTS_HELP}")
    parser.add_argument("--steps", type=count, metavar="N", help="each lane's budget")


def _edit(parser: Parser) -> None:
    _level(parser, nargs="?")


def _train(parser: Parser) -> None:
    _level(parser)
    parser.add_argument("--agent", help=AGENT_HELP)
    _until(_lengths(parser))
    parser.add_argument("--save", type=path, metavar="FILE", help="save the bot, also on Ctrl-C")
    parser.add_argument("--resume", type=path, metavar="FILE", help="go on from a saved bot; a count is how many more")
    parser.add_argument("--report", type=path, metavar="DIR", help="write the report to this folder")
    _overwrite(parser, "a file at --save, or an earlier report")
    _json(parser)


def _evaluate(parser: Parser) -> None:
    _level(parser)
    either = parser.add_mutually_exclusive_group(required=True)
    either.add_argument("--bot", type=path, metavar="FILE")
    either.add_argument("--agent", choices=("random", "rule"), help="random play, or an arcade game's baseline rule")
    parser.add_argument("--episodes", type=count, default=100, metavar="N", help="default 100")
    parser.add_argument("--max-steps", type=count, metavar="N", help="steps after which an episode is cut off")
    _json(parser)


def _compare(parser: Parser) -> None:
    _level(parser)
    parser.add_argument("--agents", nargs="+", metavar="A", help=AGENTS_HELP)
    parser.add_argument("--runs", type=count, default=100, metavar="N", help="seeds an agent (default 100)")
    _lengths(parser)
    parser.add_argument("--sweep", action="append", default=[], metavar="NAME=X,Y", help="compare values of a setting")
    parser.add_argument("--plot", type=path, metavar="FILE", help="write the curves as .png, .svg or .pdf")
    parser.add_argument("--csv", type=path, metavar="FILE", help="write the curves as a sheet")
    _overwrite(parser, "a file at --csv or --plot; a picture is replaced without it")
    parser.add_argument("--cores", type=int, metavar="N", help="default: all")
    _json(parser)


def _solve(parser: Parser) -> None:
    _level(parser)
    _setting_option(parser, Settings().declaration("gamma"))
    _json(parser)


def _maze(parser: Parser) -> None:
    _level_options(parser)
    parser.add_argument("-o", "--output", type=path, metavar="FILE", required=True, help="TOML; a cell list if .txt")
    _overwrite(parser, "a file that is there")
    _json(parser)


def _record(parser: Parser) -> None:
    _level(parser)
    parser.add_argument("--agents", nargs="+", metavar="A", help=f"one is watched, and more race; {AGENTS_HELP}")
    parser.add_argument("--steps", type=count, metavar="N", help="each lane's budget")
    parser.add_argument("-o", "--output", type=path, metavar="FILE", required=True, help="a .gif, or a .png of the end")
    _overwrite(parser, "a file that is there; a picture is replaced without it")
    _json(parser)


class Command(NamedTuple):
    does: str
    add_options: Callable[[Parser], None]
    examples: tuple[str, ...]
    learns: bool = False


COMMANDS = {
    "play": Command("play a level yourself", _play, ("snake", "flap --against skilled")),
    "watch": Command("watch a bot learn", _watch, ("cliff --agent sarsa", "snake --bot snake.qbot"), learns=True),
    "race": Command("race two to four lanes", _race, ("cliff", "windy --agents you sarsa dyna-q"), learns=True),
    "edit": Command("open the level editor", _edit, ("", "cliff")),
    "train": Command(
        "learn with no window",
        _train,
        ("cliff", "maze --size 50x50 --report report", "snake --save snake.qbot"),
        learns=True,
    ),
    "evaluate": Command(
        "play with no exploring and no learning", _evaluate, ("snake --bot snake.qbot", "flap --agent random")
    ),
    "compare": Command(
        "run many seeds of each agent, on all cores",
        _compare,
        (
            "cliff --runs 1000 --episodes 500 --plot cliff.png",
            "windy --agents sarsa --sweep alpha=0.1,0.5,0.9 --runs 200 --episodes 200",
        ),
        learns=True,
    ),
    "solve": Command("find the exact optimum", _solve, ("lake-8x8", "my-matrix.csv --start 1 --gamma 0.8")),
    "maze": Command("write a random maze that can be solved", _maze, ("--size 50x50 -o maze.toml",)),
    "record": Command(
        "record a run, with no display", _record, ("cliff --agents q-learning sarsa -o race.gif",), learns=True
    ),
    "levels": Command("list the levels and agents", _json, ("", "--json")),
}


def parse(words: Sequence[str]) -> argparse.Namespace:
    style: dict[str, Any] = {"formatter_class": argparse.RawDescriptionHelpFormatter, "allow_abbrev": False}
    parser = Parser(
        prog="qarcade",
        description="A pygame arcade with AI players. With no command, it opens the menu.",
        epilog="examples:\n  qarcade\n  qarcade race cliff\n  qarcade train my-maze.txt --report report",
        **style,
    )
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, command in COMMANDS.items():
        examples = "".join(f"\n  qarcade {name} {example}" for example in command.examples)
        description = f"{command.does.capitalize()}."
        subparser = subparsers.add_parser(
            name, help=command.does, description=description, epilog=f"examples:{examples}", **style
        )
        command.add_options(subparser)
        if command.learns and name in words[:1]:
            from qarcade.agents import declared_settings  # it brings in numpy, so only the chosen command asks

            _learning_options(subparser, declared_settings())
    return parser.parse_args(words)
