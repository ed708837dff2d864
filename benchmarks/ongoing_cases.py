"""Cases for running spells."""

from benchmarks.cases import post, view
from benchmarks.steps import DM

CASES = [
    post("cor", "/cast spell:web on Dave and Morg", "lasting, on two characters"),
    post("dave", "?ongoing add name:w"),
    post("dave", "?ongoing add lasts:3"),
    post("dave", "?ongoing add on:m"),
    post("dave", "/ongoing add name:Torch lasts:3 rounds"),
    view("dave", "/ongoing list"),
    post(DM, "/dm round"),
    post(DM, "/dm round count:2", "ending something"),
    post("cor", "?ongoing end name:w"),
    post("cor", "?ongoing end name:web on:d"),
    post("cor", "/ongoing end name:web on:Dave"),
    post(DM, "/ongoing add name:Stone Hide lasts:1 hour on:Morg count:9", "with a count"),
    post("morg", "?ongoing use name:s"),
    post("morg", "?ongoing use name:stone hide on:m"),
    post("morg", "/ongoing use name:stone hide count:2"),
    post(DM, "/ongoing add name:Bleeding lasts:2 rounds on:Morg each:1d2", "with damage each round"),
    post(DM, "/dm round", "rolling damage"),
    view("morg", "/status", "with damage waiting"),
    post("morg", ">press Apply", "applying damage"),
    post("morg", "/hp change:+5 temp", "temporary"),
    post(DM, "/dm round count:2 caster:Morg", "for one"),
    post("cor", "/cast spell:dispel magic on Morg, free", "Dispel Magic"),
]
