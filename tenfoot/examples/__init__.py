"""Worked rounds, played through the tracker's engine as the site is built.

A script fixes who is there, what they try and how the dice fall. The engine decides the rest.
"""

from tenfoot.examples import group, odnd, segments, swords

ROUNDS = {
    "odnd": odnd.play,
    "swords": swords.play,
    "adnd-group": group.play,
    "adnd-individual": segments.play,
}
