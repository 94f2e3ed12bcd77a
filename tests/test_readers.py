import contextlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import ALL_WAYS, fewest_moves, grid, level_from

import qarcade as qa
from qarcade.errors import AmbiguousError
from qarcade.formats import cell_list, toml_level
from qarcade.formats.levels import built_in_files
from qarcade.games.grid import GOAL, WALL

ROWS = ["S..#.", "##.#.", "...#G", ".#..."]
WALLS = [[mark == "#" for mark in row] for row in ROWS]


def redrawn(marks, between="", rows=ROWS):
    return [between.join(marks["S.#G".index(mark)] for mark in row) for row in rows]


def cells(marks, first=0):
    return [
        f"({r + first},{c + first},{marks['S.#G'.index(m)]})" for r, row in enumerate(ROWS) for c, m in enumerate(row)
    ]


MAZES = {
    "hashes": ROWS,
    "stars and spaces": redrawn("A *B"),
    "percent": redrawn("S.%E"),
    "crosses": redrawn("S.XF"),
    "spaced": redrawn("S.#G", " "),
    "sheet of marks": redrawn(["S", "", "#", "G"], ","),
    "indented": ["    " + row for row in ROWS],
    "list of strings": ["maze = [", *(f'    "{row}",' for row in ROWS), "]"],
    "lists of marks": [str([list(row) for row in ROWS])],
    "digits": redrawn("2013", " "),
    "zero is wall": redrawn("2103", ","),
    "packed digits": redrawn("2013"),
    "digits and letters": redrawn("S01G", ";"),
    "tabs": redrawn("2013", "\t"),
    "decimal commas": redrawn(["2,0", "0,0", "1,0", "3,0"], ";"),
    "quoted": redrawn(['"2"', '"0"', '"1"', '"3"'], ","),
    "pandas": [",0,1,2,3,4", *(f"{n},{row}" for n, row in enumerate(redrawn("2013", ",")))],
    "lettered header": ["row,A,B,C,D,E", *(f"{n + 1},{row}" for n, row in enumerate(redrawn("2013", ",")))],
    "numbered header": ["0,1,2,3,4", *redrawn("2013", ",")],
    "markdown": [f"| {row} |" for row in redrawn("2013", " | ")],
    "size first": ["4 5", *redrawn("2013", " ")],
    "python": ["grid = np.array([", *(f"    [{row}],  # row" for row in redrawn("2013", ", ")), "])"],
    "tuples": [str(tuple(tuple(map(int, row)) for row in redrawn("2013")))],
    "in a program": ["size = [4, 5]", f"maze = {[list(map(int, row)) for row in redrawn('2013')]}", "goal = [2, 4]"],
    "in a dictionary": ["MAPS = {", f'    "small": {ROWS},', "}"],
    "numpy's bytes": str(np.array(list(map(list, ROWS)), "S1")).splitlines(),
    "labelled rows": [f"row {n}: [{row}]" for n, row in enumerate(redrawn("2013", ", "))],
    "cell list with arrows": ["  ".join(f"{cell[:-3]})->{cell[-2]}" for cell in cells("MBKY"))],
    "cell list with a legend": ["S= start point", "B= block", "R= road", "".join(cells("SRBF"))],
    "cell list in square brackets": [f"[{cell[1:-1]}]" for cell in cells("MBKY")],
    "cell list of floats": [cell.replace(",", ".0,") for cell in cells("MBKY")],
    "matlab": ["M = [" + "; ".join(redrawn("2013", " ")) + "];"],
    "cell list": cells("MBKY"),
    "cell list from 1": cells("SOKF", 1),
    "cell list with a header": ["Start: X:0 Y:0", "Goal: X:2 Y:4", " ".join(cells("GGKK"))],
    "cell list with a header, from 1": ["Start: 1,1", "Goal: 3,5", *cells("BBKB", 1)],
    "cell list as a sheet": ["row,column,mark", *(cell.strip("()") for cell in cells("MBKY"))],
}
R = [[-1, 0, -1], [0, -1, 100], [-1, 0, 100]]
MATRICES = {
    "commas": [",".join(map(str, row)) for row in R],
    "python": ["R = np.matrix([[-1, 0, -1],", "  [0, -1, 100],", "  [-1, 0, 100]])"],
    "numpy's print": str(np.array(R, float)).splitlines(),
    "infinities": ["[[-np.inf, 0, -np.inf], [0, float('-inf'), 100], [-inf, 0, 1e2]]"],
    "matlab": ["R = [-inf 0 -Inf; % first", "0 -inf 100", "-1 0 100];"],
    "matlab script": ["R = [-1 0 -1; 0 -1 100; -1 0 100];", "q = zeros(size(R));", "x = [1 2];"],
    "named states": [
        "\tA\tB\tC",
        *(name + "\t" + "\t".join(map(str, row)) for name, row in zip("ABC", R, strict=True)),
    ],
    "numbered states": [",0,1,2", *(f"{n}," + ",".join(map(str, row)) for n, row in enumerate(R))],
    "accountant's minus": ["(1);0;1-", "0;(1);100", "(1,0);0;100"],
    "typographic minus": [" ".join(map(str, row)).replace("-", "\u2212") for row in R],
}
SAVED_AS = {
    "clean": lambda rows: "\n".join(rows).encode(),
    "windows": lambda rows: ("\r\n".join(rows) + "\r\n").encode("utf-8-sig"),
    "old mac": lambda rows: "\r".join(rows).encode(),
    "utf-16": lambda rows: "\r\n".join(rows).encode("utf-16"),
    "titled": lambda rows: (
        "\n".join(["Mon labyrinthe préféré, no 1", "", *rows, "", "The end."]).replace("\u2212", "-").encode("cp1252")
    ),
    "double spaced": lambda rows: "\n\n".join(["", *rows, ""]).encode(),
    "lower case": lambda rows: "\n".join(rows).lower().encode(),
}


def opened(data, **options):
    Path("level.txt").write_bytes(data)
    return qa.load_level("level.txt", **options)


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("form", MAZES)
def test_every_form_of_maze_however_it_was_saved(form, saved):
    level = opened(SAVED_AS[saved](MAZES[form]))
    assert (level.map.cells == WALL).tolist() == WALLS
    assert (level.map.start, np.argwhere(level.map.cells == GOAL).tolist()) == ((0, 0), [[2, 4]])
    assert level.map.rules.moves == (8 if "cell list" in form else 4)


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("form", MATRICES)
def test_every_form_of_matrix_however_it_was_saved(form, saved):
    level = opened(SAVED_AS[saved](MATRICES[form]))
    assert (level.graph.r.tolist(), level.graph.goal) == (R, 2)


@pytest.mark.parametrize(
    "text", ["SFFF\nFHFH\nFFFH\nHFFG", '["SFFF", "FHFH", "FFFH", "HFFG"]', "Lake\nS F F F\nF H F H\nF F F H\nH F F G"]
)
def test_frozen_lake_maps(text):
    assert qa.train(level_from(text)).optimal_moves == 6
    assert qa.solve(level_from(text, slip=2 / 3)).value == pytest.approx(0.542026, abs=1e-6)


def test_a_spaced_out_maze_has_no_gaps_in_its_walls():
    level = opened(b"# # # # #\n# S     #\n# # #   #\n# G     #\n# # # # #")
    assert level.map.cells.shape == (5, 5) and qa.solve(level).moves == 6


def test_two_tables_in_one_file_are_not_chosen_between():
    with pytest.raises(qa.InputError, match="Lines 1 and 3 each begin a table"):
        opened(f"small = {ROWS}\n\nlarge = {ROWS[::-1]}".encode())


@pytest.mark.parametrize("first", [0, 1])
def test_a_list_of_only_obstacles_needs_the_size(first):
    listed = [cell for cell in cells("MBKY", first) if "B" not in cell]
    data = "\n".join(listed).encode()
    with pytest.raises(qa.InputError, match="--size"):
        opened(data)
    with pytest.raises(qa.InputError, match=r"Line \d+, column 1: this cell is outside"):
        opened(data, size=(2, 3))
    level = opened(data, size=(4, 5))
    assert (level.map.cells == WALL).tolist() == WALLS and level.map.cells[2, 4] == GOAL and "unlisted" in level.reading


def test_a_cell_list_may_mark_only_its_start():
    assert opened(" ".join(cells("MBKB")).encode(), goal=(2, 4)).map.start == (0, 0)


def test_lay_files_are_muncher_levels():
    level = opened(b"%%%%%%\r\n%P.o %\r\n%.%%G%\r\n%%%%%%\r\n")
    assert level.game.name == "muncher" and level.new_world().maze.pellets.tolist() == [0, 1, 2, 0, 1, 0]


def test_a_grid_that_reads_both_ways_asks(qarcade):
    Path("both.csv").write_text("2,0,3\n1,1,1\n")
    with pytest.raises(AmbiguousError) as question:
        qa.load_level("both.csv")
    assert list(question.value.choices.values()) == [{"wall": 1}, {"wall": 0}]
    assert "--wall" in qarcade("solve", "both.csv", status=2)
    assert [qarcade("solve", "both.csv", "--wall", wall)["moves"] for wall in (1, 0)] == [2, 4]


def test_start_and_goal_can_come_from_options(qarcade):
    Path("bare.txt").write_text("0 0 0\n1 1 0\n")
    assert "--start" in qarcade("solve", "bare.txt", status=2)
    assert qarcade("solve", "bare.txt", "--start", "0,0", "--goal", "1,2")["moves"] == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#####\n#S?G#\n#####", "Line 2, column 3"),
        ("##?##\n#S.G#\n#####", "Line 1, column 3"),
        ("S..S\n...G", "Line 1, column 4: a second start"),
        ("Title\n2,0,1\n0,x,1\n0,0,3", "Line 3, column 2"),
        ("2,0,1\n0,0\n0,0,3", "Line 2, column 3"),
        ("2,0,1\n0,,1\n0,0,3", "Line 2, column 2: it is empty"),
        ("2 0 1\n0 7 1\n0 0 3", "Line 2, column 2"),
        ("-1,0\n0,100\n0,0", "must be square"),
        ("-1,100\n100,-1", "--goal"),
        ("-1;1,000\n0;-1", "decimal or thousands"),
        ("(0,0,M)\n(0,1,B)\n(1,1,Y)", "(1,0) is missing"),
        ("(0,0,M)\n(0,1,Y)\n(0,1,K)", "listed again"),
        ('game = "grid"\nmap = "SG"\n[rules]\nmoves = 5', "moves"),
        ('game = "grid"\nmap = "SG"\n[learning]\nalpha = nan', "alpha"),
        ('game = "grid"\nmap = SG', "line 2"),
        ('format = 2\ngame = "grid"', "Upgrade"),
        ('game = "os"', "no game"),
        ("S" + "." * 1000 + "G", "1000x1000"),
        ("(0,0,M) (5000,5000,Y)", "1000x1000"),
        (",".join(["-1"] * 3000) + "\n0,100", "2,000"),
        ("", "empty"),
        ("Dear diary", "No level"),
    ],
    ids=lambda value: value[:25],
)
def test_a_broken_file_says_where_and_why(text, message):
    with pytest.raises(qa.InputError) as error:
        level_from(text)
    assert message in str(error.value)


def test_a_literal_is_never_run():
    with pytest.raises(qa.InputError):
        level_from("R = [[-1, open('ran', 'w')], [0, 100]]")
    assert not Path("ran").exists()


def test_a_huge_file_is_refused_unread():
    with Path("huge.txt").open("wb") as file:
        file.truncate(33 * 2**20)
    with pytest.raises(qa.InputError, match="32 MB"):
        qa.load_level("huge.txt")


@pytest.mark.parametrize("name", ["cliff", "windy", "find-ball", "lake-4x4", "maze", "six-states", "icy"])
def test_written_levels_open_as_the_same_level(name):
    level = grid("~~C .#G", "start = [0, 1]\nwind = '''\n012\n000\n'''") if name == "icy" else qa.load_level(name)
    for write in (toml_level.to_text, cell_list.to_text)[: 1 if name == "six-states" else 2]:
        again = level_from(write(level))
        assert (again.identity, again.learning) == (level.identity, level.learning)


@given(st.integers(1, 9), st.integers(2, 9), st.integers(0, 2**32), st.sampled_from([4, 8]))
def test_the_solver_agrees_with_a_breadth_first_search(rows, columns, seed, moves):
    marks = np.where(np.random.default_rng(seed).random((rows, columns)) < 0.3, "#", ".")
    marks[0, 0], marks[-1, -1] = "S", "G"
    level = level_from("\n".join(map("".join, marks)), moves=moves)
    assert qa.solve(level).moves == fewest_moves(marks == "#", (0, 0), (rows - 1, columns - 1), ALL_WAYS[:moves])


SEEDS = ["\n".join(rows) for rows in (*MAZES.values(), *MATRICES.values())]
SEEDS += [
    built_in_files()[name].read_text("utf-8") for name in ("windy", "six-states", "muncher-easy", "snake-hard", "maze")
]
SEEDS += ["%%%%%\n%P.G%\n%%%%%", cell_list.to_text(qa.load_level("find-ball"))]
NOISE = st.text("SGKMP#%.,;\t\n 01239-e()[]{}\"'=\x00é²", max_size=5) | st.text(max_size=3)


def is_a_level_or_an_error(read):
    with contextlib.suppress(qa.InputError):
        level = read()
        assert level.new_world() and level.reading and len(level.new_values(level.game.sight()).weights) > 0


@settings(max_examples=1500)
@given(st.sampled_from(SEEDS), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), NOISE), min_size=1, max_size=4))
def test_a_mangled_file_is_a_level_or_a_clear_error(text, edits):
    for where, cut, noise in edits:
        at = int(where * len(text))
        text = text[:at] + noise + text[at + cut :]
    is_a_level_or_an_error(lambda: level_from(text))


@settings(max_examples=300)
@given(st.binary(max_size=60) | st.lists(NOISE, max_size=20).map(lambda parts: "".join(parts).encode()))
def test_any_bytes_are_a_level_or_a_clear_error(data):
    is_a_level_or_an_error(lambda: opened(data))
