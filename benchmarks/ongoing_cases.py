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
]
