"""Sprites: robots."""

from pixel_art import art, save

from qarcade.ui.drawing import palette as p


def draw():
    head = """
        ......rr......  ......ss......  ..cccccccccc..  .cwcccccccccc.  .cckkkkkkkkcc.  sckkwwkkwwkkcs
        sckkwwkkwwkkcs  .cckkkkkkkkcc.  ..cccccccccc..  ....dddddd....  ..smmmyymmms..  ..s.mmmmmm.s..
    """
    for name, colour in p.LANES.items():
        for frame, feet in enumerate(["....ss..ss.... ...ddd..ddd...", "...ddd..ss.... ........ddd..."]):
            save(f"robot-{name}-{frame}", art(head + feet, c=colour))
