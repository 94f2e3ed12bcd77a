"""The command line's shape. It imports nothing heavy, so that --help is instant."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from qarcade.errors import InputError
from qarcade.notation import parse_assignments, parse_place, parse_size

LEARNING = {
    "alpha": "step size, above 0 and at most 1",
    "gamma": "discount, 0 to 1",
    "epsilon": "share of moves that explore, 0 to 1",
    "alpha_decay": "visits to a state and action after which alpha has halved",
    "alpha_min": "where a decaying alpha stops",
    "epsilon_decay": "steps after which epsilon has halved",
    "epsilon_min": "where a decaying epsilon stops",
    "initial": "what a new table is filled with",
    "trace_decay": "lambda, for sarsa-lambda",
    "planning": "replayed moves a step, for dyna-q",
}
LEVEL_OPTIONS = ("start", "goal", "moves", "corners", "wall", "slip", "rewards", "size", "obstacles")
AGENT_HELP = "a name from `qarcade levels`, or FILE.py:Class"
AGENTS_HELP = "default: q-learning sarsa. One may have its own settings, as sarsa,alpha=0.1"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def _explained(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    """argparse shows the message of no error but its own."""

    def parser(text: str) -> Any:
        try:
            return parse(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error).rstrip(".")) from error

    return parser


place, size, assignments = map(_explained, (parse_place, parse_size, parse_assignments))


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


def _learning_options(parser: argparse.ArgumentParser) -> None:
    note = "The level's own settings apply unless given. A value is constant unless its decay is given too."
    add = parser.add_argument_group("learning options", note).add_argument
    for name, text in LEARNING.items():
        flags = [f"--{name.replace('_', '-')}", *["--lambda"] * (name == "trace_decay")]
        add(*flags, type=int if name == "planning" else float, metavar="X", help=text)
    add("--anyway", action="store_true", help="train even if the rewards or the map make it hopeless")


def _lengths(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--episodes", type=count, metavar="N", help="exactly this many episodes")
    either.add_argument("--steps", type=count, metavar="N", help="exactly this many steps")


def _overwrite(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument("--overwrite", action="store_true", help=f"replace {what}")


def build_parser() -> Parser:
    style: dict[str, Any] = {"formatter_class": argparse.RawDescriptionHelpFormatter, "allow_abbrev": False}
    parser = Parser(
        prog="qarcade",
        description="A pygame arcade with AI players. With no command, it opens the menu.",
        epilog="examples:\n  qarcade\n  qarcade race cliff\n  qarcade train my-maze.txt --report report",
        **style,
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(
        name: str, does: str, *examples: str, level: str | None = "", learns: bool = False, json: bool = True
    ) -> Any:
        epilog = "examples:\n" + "\n".join(f"  qarcade {name} {example}" for example in examples)
        sub = commands.add_parser(name, help=does, description=does[0].upper() + does[1:] + ".", epilog=epilog, **style)
        if level is not None:
            sub.add_argument("level", metavar="LEVEL", nargs=level or None, help="a built-in name, a path, or gym:ID")
        if name != "levels":
            _level_options(sub)
        if learns:
            _learning_options(sub)
        if json:
            sub.add_argument("--json", action="store_true", help="print one JSON object and nothing else")
        return sub

    sub = command("play", "play a level yourself", "snake", "flap --against skilled", json=False)
    sub.add_argument("--against", choices=("rookie", "skilled", "champion"), help="a bot to beat, in an arcade game")
    sub.add_argument("--agent", help="which agent that bot is")

    sub = command(
        "watch", "watch a bot learn", "cliff --agent sarsa", "snake --bot snake.qbot", learns=True, json=False
    )
    sub.add_argument("--agent", help=AGENT_HELP)
    either = sub.add_mutually_exclusive_group()
    either.add_argument("--bot", type=path, metavar="FILE", help="a saved bot, to show off its best table")
    either.add_argument("--resume", type=path, metavar="FILE", help="a saved bot, to go on learning")

    sub = command("race", "race two to four lanes", "cliff", "windy --agents you sarsa dyna-q", learns=True, json=False)
    sub.add_argument("--agents", nargs="+", metavar="A", help=f"`you` is a lane; {AGENTS_HELP}")
    sub.add_argument("--steps", type=count, metavar="N", help="each lane's budget")

    command("edit", "open the level editor", "", "cliff", level="?", json=False)

    sub = command(
        "train", "learn with no window", "cliff", "maze --size 50x50 --report report", "snake --save snake.qbot",
        learns=True,
    )  # fmt: skip
    sub.add_argument("--agent", help=AGENT_HELP)
    _lengths(sub)
    sub.add_argument("--save", type=path, metavar="FILE", help="save the bot, also on Ctrl-C")
    sub.add_argument("--resume", type=path, metavar="FILE", help="go on from a saved bot; a count is how many more")
    sub.add_argument("--report", type=path, metavar="DIR", help="write the report to this folder")
    _overwrite(sub, "a file at --save, or an earlier report")

    sub = command("evaluate", "play with no exploring and no learning", "snake --bot snake.qbot", "flap --agent random")
    either = sub.add_mutually_exclusive_group(required=True)
    either.add_argument("--bot", type=path, metavar="FILE")
    either.add_argument("--agent", choices=("random",))
    sub.add_argument("--episodes", type=count, default=100, metavar="N", help="default 100")

    sub = command(
        "compare", "run many seeds of each agent, on all cores", "cliff --runs 1000 --episodes 500 --plot cliff.png",
        "windy --agents sarsa --sweep alpha=0.1,0.5,0.9 --runs 200 --episodes 200", learns=True,
    )  # fmt: skip
    sub.add_argument("--agents", nargs="+", metavar="A", help=AGENTS_HELP)
    sub.add_argument("--runs", type=count, default=100, metavar="N", help="seeds an agent (default 100)")
    _lengths(sub)
    sub.add_argument("--sweep", action="append", default=[], metavar="NAME=X,Y", help="compare values of a setting")
    sub.add_argument("--plot", type=path, metavar="FILE", help="write the curves as .png, .svg or .pdf")
    sub.add_argument("--csv", type=path, metavar="FILE", help="write the curves as a sheet")
    _overwrite(sub, "a file at --csv or --plot; a picture is replaced without it")
    sub.add_argument("--cores", type=int, metavar="N", help="default: all")

    sub = command("solve", "find the exact optimum", "lake-8x8", "my-matrix.csv --start 1 --gamma 0.8")
    sub.add_argument("--gamma", type=float, metavar="X", help=LEARNING["gamma"])

    sub = command("maze", "write a random maze that can be solved", "--size 50x50 -o maze.toml", level=None)
    sub.add_argument("-o", "--output", type=path, metavar="FILE", required=True, help="TOML; a cell list if .txt")
    _overwrite(sub, "a file that is there")

    sub = command("record", "record a run, with no display", "cliff --agents q-learning sarsa -o race.gif", learns=True)
    sub.add_argument(
        "--agents", nargs="+", metavar="A", help="one is watched and more race (default: q-learning sarsa)"
    )
    sub.add_argument("--steps", type=count, metavar="N", help="each lane's budget")
    sub.add_argument("-o", "--output", type=path, metavar="FILE", required=True, help="a .gif, or a .png of the end")
    _overwrite(sub, "a file that is there; a picture is replaced without it")

    command("levels", "list the levels and agents", "", "--json", level=None)
    return parser
