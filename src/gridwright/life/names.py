"""Patterns by name, so that a newcomer needs no file and a result needs no apgcode."""

import re
from functools import cache

CLASSICS = {
    "block": "2o$2o!",
    "beehive": "b2o$o2bo$b2o!",
    "loaf": "b2o$o2bo$bobo$2bo!",
    "boat": "2o$obo$bo!",
    "blinker": "3o!",
    "toad": "b3o$3o!",
    "beacon": "2o$2o$2b2o$2b2o!",
    "pulsar": (
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$"
        "2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"
    ),
    "pentadecathlon": "2bo4bo$2ob4ob2o$2bo4bo!",
    "queen-bee-shuttle": "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
    "traffic-light": "2b3o2$o5bo$o5bo$o5bo2$2b3o!",
    "honey-farm": "6bo$5bobo$5bobo$6bo2$b2o7b2o$o2bo5bo2bo$b2o7b2o2$6bo$5bobo$5bobo$6bo!",
    "glider": "bo$2bo$3o!",
    "lwss": "bo2bo$o$o3bo$4o!",
    "mwss": "3bo$bo3bo$o$o4bo$5o!",
    "hwss": "3b2o$bo4bo$o$o5bo$6o!",
    "copperhead": "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
    "r-pentomino": "b2o$2o$bo!",
    "b-heptomino": "ob2o$3o$bo!",
    "pi-heptomino": "3o$obo$obo!",
    "herschel": "o$3o$obo$2bo!",
    "switch-engine": "bobo$o$bo2bo$3b3o!",
    "diehard": "6bo$2o$bo3b3o!",
    "acorn": "bo$3bo$2o2b3o!",
    "rabbits": "o3b3o$3o2bo$bo!",
    "gosper-gun": (
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
        "10bo5bo7bo$11bo3bo$12b2o!"
    ),
    "simkin-gun": (
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$"
        "21b3o$23bo!"
    ),
}
"""Each name, and its cells as RLE. All are patterns of B3/S23."""

_OTHER_NAMES = {
    "gosper": "gosper-gun",
    "gosper glider gun": "gosper-gun",
    "glider gun": "gosper-gun",
    "gun": "gosper-gun",
    "simkin": "simkin-gun",
    "simkin glider gun": "simkin-gun",
    "pi": "pi-heptomino",
    "eater": "eater 1",
    "fishhook": "eater 1",
    "figure eight": "figure 8",
    "lightweight spaceship": "lwss",
    "middleweight spaceship": "mwss",
    "heavyweight spaceship": "hwss",
}

OBJECT_NAMES = {
    "xs4_252": "tub",
    "xs4_33": "block",
    "xs5_253": "boat",
    "xs6_25a4": "barge",
    "xs6_356": "ship",
    "xs6_39c": "aircraft carrier",
    "xs6_696": "beehive",
    "xs6_bd": "snake",
    "xs7_178c": "eater 1",
    "xs7_2596": "loaf",
    "xs7_25ac": "long boat",
    "xs7_3lo": "long snake",
    "xs8_178k8": "tub with tail",
    "xs8_25ak8": "long barge",
    "xs8_31248c": "long long snake",
    "xs8_312ko": "canoe",
    "xs8_32qk": "hook with tail",
    "xs8_35ac": "long ship",
    "xs8_3pm": "shillelagh",
    "xs8_6996": "pond",
    "xs8_69ic": "mango",
    "xs9_178kc": "cis-boat with tail",
    "xs9_178ko": "trans-boat with tail",
    "xs9_25a84c": "tub with long tail",
    "xs9_25ako": "long long boat",
    "xs9_312453": "long shillelagh",
    "xs9_31ego": "integral sign",
    "xs9_4aar": "hat",
    "xs9_g0g853z11": "long canoe",
    "xs10_0drz32": "carrier siamese snake",
    "xs10_1784ko": "claw with tail",
    "xs10_178kk8": "beehive with tail",
    "xs10_3215ac": "boat with long tail",
    "xs10_32qr": "block on table",
    "xs10_3542ac": "long integral",
    "xs10_358gkc": "cis-shillelagh",
    "xs10_35ako": "long long ship",
    "xs10_69ar": "loop",
    "xs10_g0s252z11": "integral with tub",
    "xs10_g8o652z01": "boat-tie",
    "xs10_ggka52z1": "trans-barge with tail",
    "xs11_178kic": "cis-loaf with tail",
    "xs11_2530f9": "cis-boat and table",
    "xs11_69lic": "loaf siamese loaf",
    "xs11_g0s453z11": "elevener",
    "xs11_g8o652z11": "boat-ship-tie",
    "xs11_ggm952z1": "trans-loaf with tail",
    "xs12_178br": "block and two tails",
    "xs12_178c453": "eater siamese eater",
    "xs12_256o8a6": "eater on boat",
    "xs12_2egm93": "snorkel loop",
    "xs12_330f96": "block and cap",
    "xs12_330fho": "trans-block and long hook",
    "xs12_3hu066": "cis-block and long hook",
    "xs12_6960ui": "beehive and table",
    "xs12_g8o653z11": "ship-tie",
    "xs12_raar": "table on table",
    "xs13_4a960ui": "ortho-loaf and table",
    "xs13_69e0mq": "R-bee and snake",
    "xs13_g88m96z121": "beehive at loaf",
    "xs14_39e0e93": "bookends",
    "xs14_39e0e96": "cis-hook and R-bee",
    "xs14_39e0eic": "trans-hook and R-bee",
    "xs14_6960uic": "beehive and cap",
    "xs14_6970796": "cis-mirrored R-bee",
    "xs14_69bo8a6": "fourteener",
    "xs14_69bqic": "paperclip",
    "xs14_69e0eic": "trans-mirrored R-bee",
    "xs14_6is079c": "cis-rotated hook",
    "xs14_g88b96z123": "big S",
    "xs14_g88m952z121": "bi-loaf 1",
    "xs14_g8o0e96z121": "trans-rotated R-bee",
    "xs14_j1u066z11": "block and dock",
    "xs15_259e0eic": "trans-R-bee and R-loaf",
    "xs15_354cgc453": "moose antlers",
    "xs15_3lk453z121": "trans-boat and dock",
    "xs15_3lkm96z01": "bee hat",
    "xs15_j1u06a4z11": "cis-boat and dock",
    "xs16_259e0e952": "cis-mirrored R-loaf",
    "xs16_69bob96": "symmetric scorpion",
    "xs16_69egmiczx1": "scorpion",
    "xs16_g88m996z1221": "bi-pond",
    "xs16_j1u0696z11": "beehive and dock",
    "xs17_2ege1ege2": "twin hat",
    "xs18_69is0si96": "cis-mirrored R-mango",
    "xs18_rhe0ehr": "dead spark coil",
    "xs20_3lkkl3z32w23": "mirrored dock",
    "xp2_0g0k053z32": "quadpole",
    "xp2_2a54": "clock",
    "xp2_318c": "beacon",
    "xp2_31ago": "bipole",
    "xp2_7": "blinker",
    "xp2_7e": "toad",
    "xp2_g8gid1e8z1226": "great on-off",
    "xp2_rhewehr": "spark coil",
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": "pulsar",
    "xp4_37bkic": "mold",
    "xp8_gk2gb3z11": "figure 8",
    "xp15_4r4z4r4": "pentadecathlon",
    "xp30_w33z8kqrqk8zzzw33": "queen bee shuttle",
    "xq4_153": "glider",
    "xq4_27dee6": "middleweight spaceship",
    "xq4_27deee6": "heavyweight spaceship",
    "xq4_6frc": "lightweight spaceship",
    "xq10_o5995ozes88sezw33": "copperhead",
}
"""What hobbyists call the commonest and best known objects of B3/S23, by apgcode."""


def all_names() -> list[str]:
    """One name for each pattern: the classics, and then the other objects."""
    others = (name for name in OBJECT_NAMES.values() if spelling_of(name) not in CLASSICS.values())
    return [*CLASSICS, *others]


def spelling_of(name: str) -> str | None:
    """The RLE or the apgcode that `name` means, whatever its letter case, blanks and hyphens."""
    return _spellings().get(_letters(name))


@cache
def _spellings() -> dict[str, str]:
    known = {name: code for code, name in OBJECT_NAMES.items()} | CLASSICS
    known |= {other: known[name] for other, name in _OTHER_NAMES.items()}
    return {_letters(name): spelling for name, spelling in known.items()}


def _letters(name: str) -> str:
    return re.sub(r"[-_\s]", "", name.lower())
