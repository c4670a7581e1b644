"""Simple fights in each game, against chances worked out from the rules with icepool."""

from math import sqrt

import pytest
from icepool import Die, d, d4, d6, d20
from icepool import map as joint

from hullbreach import Battle

TRIALS = 4_000


def simulated(red, blue, **options):
    return Battle.start({"red": [red], "blue": [blue]}, options=options).odds(trials=TRIALS, seed=1, workers=1)


def assert_near(measured, exact):
    """Within 3.5 standard deviations."""
    assert measured == pytest.approx(float(exact), abs=3.5 * sqrt(exact * (1 - exact) / TRIALS) + 1e-9)


def assert_agrees(report, result):
    for side in ("red", "blue"):
        assert_near(report["sides"][side]["win"], result.probability(side))
    assert_near(report["draw"], result.probability("draw"))


def test_palladium_capital_guns():
    def ship(name, main_body, damage, strike):
        gun = {"name": "Gun", "kind": "capital", "damage": damage, "strike": strike}
        return {"rules": "palladium", "name": name, "main_body": main_body, "doctrine": "civilian", "weapons": [gun]}

    def shots_to_kill(hundreds, damage, strike):
        shot = d20.map(lambda roll: 2 * damage if roll == 20 else damage if roll + strike >= 8 else 0)
        lost, dead_by = Die([0]), []
        for _ in range(40):
            lost = (lost + shot).clip(max_outcome=hundreds)
            dead_by.append(float(lost.probability(hundreds)))
        return [now - before for before, now in zip([0, *dead_by], dead_by, strict=False)]

    report = simulated(ship("A", 1200, "2D6x100", 0), ship("B", 1500, "2D4x100", 3))
    red, blue = shots_to_kill(15, 2 @ d6, 0), shots_to_kill(12, 2 @ d4, 3)
    # Each is as likely as the other to fire first in the deciding round.
    assert_near(report["sides"]["red"]["win"], sum(p * (sum(blue[n + 1 :]) + blue[n] / 2) for n, p in enumerate(red)))
    for last in (1, 2, 3, 4):
        ends = sum(red[last - 1 :]) * sum(blue[last - 1 :]) - sum(red[last:]) * sum(blue[last:])
        assert_near(report["rounds"]["chances"][str(last)], ends)


def test_alternity_phases_and_simultaneous_fire():
    def ship(name, score, accuracy):
        gun = {"name": "Gun", "damage": "d4+2m/d4+2m/d4+2m", "type": "en", "accuracy": accuracy}
        hull = [{"name": "Hull", "compartments": [{"name": "Command", "durability": 2}]}]
        return {
            "rules": "alternity",
            "name": name,
            "crew": str(score),
            "actions": 1,
            "sections": hull,
            "weapons": [gun],
        }

    def phase(score):
        return d20.map(lambda roll: sum(roll > limit for limit in (score // 4, score // 2, score)))

    def hit(score, situation):
        return joint(lambda control, extra: control == 1 or (control < 20 and control + extra <= score), d20, situation)

    def one_round(red_phase, blue_phase, red_hits, blue_hits):
        if red_hits and blue_hits:
            return "draw" if red_phase == blue_phase else "red" if red_phase < blue_phase else "blue"
        return "red" if red_hits else "blue" if blue_hits else "again"

    result = joint(one_round, phase(14), phase(10), hit(14, d(8)), hit(10, -d4))
    report = simulated(ship("A", 14, 3), ship("B", 10, -1))
    assert_agrees(report, result.reroll(["again"], depth="inf"))
    assert_near(report["rounds"]["chances"]["1"], 1 - result.probability("again"))


def test_gurps_dodges_and_malfunctions():
    def ship(name, skill, piloting):
        gun = {"system": "major battery", "weapon": "laser", "damage": "1dx1000", "sacc": 0, "range": "long"}
        return {
            "rules": "gurps",
            "name": name,
            "sm": 5,
            "acceleration": 1,
            "skill": skill,
            "piloting": piloting,
            "front": {"1": gun, "2-6": "cargo hold"},
            "central": {"1-6": "cargo hold", "core": "control room"},
            "rear": {"1": "fusion torch engine", "2-6": "cargo hold", "core": "fusion reactor"},
        }

    def shot(skill, piloting):
        """SM +5 and short range -8; the target has Hnd 0. Any hit that is not dodged destroys it."""

        def settle(roll, dodge):
            need = skill + 5 - 8
            if roll >= min(17, need + 10):
                return "jams"
            return "kills" if roll <= 4 or (roll <= need and dodge > piloting // 2) else "misses"

        return joint(settle, 3 @ d6, 3 @ d6)

    def result(red, blue):
        """For the shots of the guns that still work."""

        def one_round(red_shot, blue_shot, red_first):
            if "kills" in (red_shot, blue_shot):
                return "red" if red_shot == "kills" and (red_first or blue_shot != "kills") else "blue"
            if red_shot == blue_shot == "jams" or {red_shot, blue_shot} == {"jams", "idle"}:
                return "draw"
            return "red jams" if red_shot == "jams" else "blue jams" if blue_shot == "jams" else "again"

        return joint(one_round, red, blue, Die([True, False])).reroll(["again"], depth="inf")

    red, blue, idle = shot(13, 16), shot(9, 12), Die(["idle"])
    exact = result(red, blue).map({"red jams": result(idle, blue), "blue jams": result(red, idle)})
    assert_agrees(simulated(ship("A", 13, 12), ship("B", 9, 16), armor_density=False), exact)
