"""What ships do under `--fire smart`."""

from pathlib import Path

import pytest

from hullbreach import Battle
from hullbreach.engine.choices import best_target
from hullbreach.engine.survey import survey_of


def palladium(name, main_body, damage=""):
    weapons = [{"name": "Gun", "kind": "capital", "damage": damage}] if damage else []
    return {"rules": "palladium", "name": name, "main_body": main_body, "doctrine": "civilian", "weapons": weapons}


HERO = palladium("Hero", 5000, "1D6x100")
HULK = palladium("Hulk", 5000, "1D4")
TUG = palladium("Tug", 9000, "1D4x10")


def start(red, blue, fire="smart", **tactics):
    battle = Battle.start({"red": red, "blue": blue}, seed=1)
    battle.act("tactics", who="red", fire=fire, **tactics)
    return battle


def play(battle, rule, rounds=1, **keys):
    """The steps of that rule."""
    steps = battle.act("auto", rounds=rounds, roll_all=True, **keys)["steps"]
    return [step for step in steps if step["rule"] == rule]


def targets(battle):
    return [step["values"]["target"] for step in play(battle, "attack", side="red")]


@pytest.mark.parametrize(
    ("tactics", "target"),
    [({"fire": "concentrate"}, "hulk"), ({}, "sniper"), ({"target": "hulk"}, "hulk")],
)
def test_it_fires_at_the_threat_unless_it_is_told_otherwise(tactics, target):
    assert targets(start([HERO], [HULK, palladium("Sniper", 5000, "1D6x200")], **tactics)) == [target]


def test_the_log_says_why_and_gives_the_figures():
    (step,) = play(start([HERO], [HULK, palladium("Sniper", 5000, "1D6x200")]), "target", side="red")
    # An 8 or more hits, 13 times in 20, for a mean of 350 or 700.
    assert (step["values"]["harm"], step["values"]["threat"]) == (pytest.approx(227.5, abs=0.5), 455)
    assert "Hero turns Gun on Sniper, the greatest threat" in step["text"]


def test_of_equal_threats_it_takes_the_one_that_falls_sooner():
    assert targets(start([HERO], [palladium("Oak", 9000, "1D6x100"), palladium("Reed", 900, "1D6x100")])) == ["reed"]


@pytest.mark.parametrize(("on_the_track", "rounds_of_choices"), [(False, [1, 11]), (True, [1, 4, 7, 10])])
def test_a_choice_of_target_is_weighed_again_now_and_then(on_the_track, rounds_of_choices):
    # The Hero needs some 20 rounds for the Oak, which is soon enough for nobody to break off.
    battle = start(
        [palladium("Hero", 90_000, "1D6x100")], [palladium("Oak", 5000, "1D6x100"), HULK | {"main_body": 1500}]
    )
    if on_the_track:
        battle.act("track", range="close")
        for side in ("red", "blue"):
            battle.act("helm", who=side, order="hold")
    steps = battle.act("auto", rounds=11, roll_all=True)["steps"]
    rules = [step["rule"] for step in steps if step["rule"] in ("round", "target")]
    assert [rules[:at].count("round") for at, rule in enumerate(rules) if rule == "target"] == rounds_of_choices


def test_it_turns_to_a_threat_that_a_passing_modifier_had_put_out_of_reach():
    battle = start([palladium("Hero", 90_000, "1D6x100")], [TUG, palladium("Sniper", 9000, "1D6x200")])
    battle.act("situation", who="hero", against="sniper", range="distant", rounds=2)
    steps = play(battle, "attack", rounds=3)
    assert [step["values"]["target"] for step in steps if step["ship"] == "hero"] == ["tug", "tug", "sniper"]


def test_it_turns_from_a_target_that_it_can_no_longer_hurt():
    # A hit destroys one of the Nut's two regions, and nothing that the gun can do passes the armour beneath.
    nut = palladium("Nut", 20, "1D6x200") | {"armor_rating": 18, "hull_armor_rating": 18}
    nut["regions"] = [{"count": 2, "mdc": 10, "armor_rating": 0}]
    del nut["doctrine"]
    gun = {"name": "Gun", "damage": "1D4x10", "strike": 20}
    battle = start([palladium("Hero", 90_000) | {"weapons": [gun]}], [TUG, nut])
    fired_at = [step["values"]["target"] for step in play(battle, "attack", rounds=9) if step["ship"] == "hero"]
    assert (fired_at[0], fired_at[-2:]) == ("nut", ["tug", "tug"])


def test_it_turns_from_a_target_that_has_been_disarmed():
    gun = {"name": "Gun", "kind": "capital", "damage": "1D6x100", "payload": 1}
    # The Hero always acts first, so the Squib has its one shot in the first round and none in the second.
    battle = start([HERO | {"initiative": 20}], [TUG, palladium("Squib", 9000) | {"weapons": [gun]}])
    steps = play(battle, "attack", rounds=2)
    assert [step["values"]["target"] for step in steps if step["ship"] == "hero"] == ["squib", "tug"]


def sure_gun(damage, **keys):
    return {"name": "Gun", "kind": "capital", "damage": damage, "strike": 20, **keys}


def heros_targets(battle, rounds):
    """In the order in which it first fires at them."""
    steps = play(battle, "attack", rounds=rounds)
    return list(dict.fromkeys(step["values"]["target"] for step in steps if step["ship"] == "hero"))


SLAYER = palladium("Hero", 900_000) | {"initiative": 20, "weapons": [sure_gun("1D4x1000", count=2)]}


def test_as_targets_fall_it_takes_the_rest_in_order_of_threat():
    wasp, gnat = palladium("Wasp", 500, "1D6x100"), palladium("Gnat", 500, "1D6")
    battle = start([SLAYER], [gnat, wasp, palladium("Sniper", 500, "1D6x200"), wasp])
    assert heros_targets(battle, 9) == ["sniper", "wasp-1", "wasp-2", "gnat"]


def surveyed(blue):
    """A fight, and a function that begins its next round and gives the Hero's target. Nobody fires."""
    fight = start([SLAYER], blue)._history.copy().fight
    hero = fight.ships[0]

    def next_target():
        fight.begin_round()
        return best_target(hero, hero.weapons[0], fight).id

    return fight, next_target


def empty(weapon):
    for magazine in weapon.ammo.values():
        weapon.spend(magazine, magazine.left)


def test_a_disarmed_ship_is_left_until_its_armed_sisters_and_lesser_threats_are_beaten():
    squib = palladium("Squib", 9000) | {"weapons": [sure_gun("1D6x100", payload=9)]}
    fight, next_target = surveyed([squib, squib, TUG])
    chosen = [next_target()]
    for ship in fight.ships[1:3]:
        empty(ship.weapons[0])
        chosen.append(next_target())
    assert chosen == ["squib-1", "squib-2", "tug"]


def test_the_log_tells_of_turning_to_an_armed_sister():
    squib = palladium("Squib", 90_000) | {"weapons": [sure_gun("1D6x100", payload=2)]}
    battle = start([SLAYER], [squib, squib, TUG])
    battle.act("attack", attacker="squib-1", target="hero", roll_all=True)
    steps = play(battle, "target", rounds=3)
    assert [step["values"]["target"] for step in steps] == ["squib-1", "squib-2", "tug"]


def test_a_disarmed_carrier_with_no_craft_aboard_is_no_threat():
    carrier = palladium("Carrier", 9000) | {"weapons": [sure_gun("1D6x300", payload=9)]}
    fight, next_target = surveyed([carrier | {"craft": [{"ship": "fighter"}]}, TUG])
    (fighter,) = fight.ships[1].craft
    fighter.presence = "withdrawn"
    assert next_target() == "carrier"
    empty(fight.ships[1].weapons[0])
    assert next_target() == "tug"


def test_an_enemy_that_has_lost_its_main_gun_is_weighed_without_it():
    guns = [sure_gun("1D6x300", payload=9), sure_gun("1D4") | {"name": "Popgun"}]
    fight, next_target = surveyed(
        [palladium("Wasp", 500, "1D6x200"), palladium("Squib", 9000) | {"weapons": guns}, TUG]
    )
    wasp, squib = fight.ships[1:3]
    assert next_target() == "wasp"
    empty(squib.weapons[0])
    wasp.presence = "withdrawn"
    wasp.update()
    assert next_target() == "tug"


def test_a_sister_that_has_lost_one_gun_is_not_forgotten():
    guns = [sure_gun("1D6x100"), sure_gun("1D6", payload=9) | {"name": "Popgun"}]
    fight, next_target = surveyed([*[palladium("Wasp", 9000) | {"weapons": guns}] * 2, TUG])
    first, second = fight.ships[1:3]
    assert next_target() == "wasp-1"
    empty(second.weapons[1])
    assert next_target() == "wasp-1"
    assert survey_of(fight).group_of[first] is not survey_of(fight).group_of[second]
    first.presence = "withdrawn"
    first.update()
    assert next_target() == "wasp-2"


def test_a_sister_without_the_warhead_that_hurts_a_target_finds_another():
    frigate = {"rules": "alternity", "hull": "frigate"}
    light = {"name": "Light", "count": 90, "damage": "d4+1s/d4+1s/d4+1s", "type": "hi"}
    heavy = {"name": "Heavy", "count": 90, "damage": "d4+2m/d4+3m/d4+4m", "type": "en"}
    boat = frigate | {"name": "Boat", "weapons": [{"name": "Missile tube", "warheads": [light, heavy]}]}
    # The Tank's armour stops any Light warhead, and it is the only threat.
    laser = {"name": "Laser", "damage": "d4+2w/d4+3w/d4+4w"}
    tank = frigate | {"name": "Tank", "armor": "d4+6/d4+6/d4", "weapons": [laser]}
    spent = {"state": {"weapons/missile-tube/heavy:ammo": 90}}
    battle = start([boat, boat | spent], [tank, frigate | {"name": "Soft"}])
    battle.act("squadron", name="Pair", ships=["boat-1", "boat-2"])
    steps = play(battle, "attack", rounds=2)
    fired = {(step["ship"], step["values"]["target"]) for step in steps if step["ship"] != "tank"}
    assert fired == {("boat-1", "tank"), ("boat-2", "soft")}


def test_a_flagship_that_loses_a_gun_is_still_the_first_that_threats_are_judged_against():
    battle = start(["alternity-fighter", "alternity-frigate", "alternity-cruiser"], ["alternity-frigate"])
    fight = battle._history.copy().fight
    fight.begin_round()
    survey, cruiser = survey_of(fight), fight.ships[2]
    for mount in cruiser.weapons[0].mounts:
        mount.online.on = False
    cruiser.reassess()
    fight.begin_round()
    assert survey_of(fight) is survey
    assert [group.ships for group in survey.groups if not group.team] == [[ship] for ship in fight.ships[2::-1]]


def test_beams_are_held_against_missiles_and_released_when_there_are_none():
    holds = play(start(["gurps-frigate"], ["gurps-missile-boat"]), "hold", side="red")
    assert {step["values"]["weapon"]: step["values"]["held"] for step in holds}["Turrets"] > 0
    (released,) = play(start(["gurps-cruiser"], ["gurps-corvette"]), "hold", side="red")
    assert (released["values"]["weapon"], released["values"]["held"]) == ("Guard Lasers", 0)
    assert not play(start(["gurps-frigate"], ["gurps-missile-boat"], "concentrate"), "hold", side="red")


@pytest.mark.parametrize("fire", ["smart", "concentrate"])
@pytest.mark.parametrize("ship", ["gurps-battleship", "gurps-escort-carrier"])
def test_a_missile_boat_is_no_match_for_a_capital_ship(ship, fire):
    battle = start([ship], ["gurps-missile-boat"], fire)
    battle.act("tactics", who="blue", fire=fire)
    assert battle.odds(trials=60, seed=1, workers=1)["sides"]["red"]["win"] > 0.9


def test_a_ship_that_runs_gives_its_stardrive_power():
    battle = start(["gurps-raider"], ["gurps-corvette"])
    battle.act("track", range="extreme")
    battle.act("helm", who="red", order="flee")
    (power,) = play(battle, "power", side="red")
    assert any("stardrive" in name.lower() for name in power["values"]["powered"])


def test_a_nuclear_warhead_is_kept_for_a_target_that_needs_it():
    def warheads(target):
        return {
            step["values"]["warhead"]
            for step in play(start(["gurps-missile-boat"], [target]), "ammunition", side="red")
        }

    assert "25 kt" in warheads("gurps-battleship")
    assert "25 kt" not in warheads("gurps-fighter")


@pytest.mark.parametrize("fire", ["smart", "concentrate"])
def test_it_turns_the_facing_from_which_its_guns_bear(fire):
    broadside = palladium("Liner", 5000)
    broadside["weapons"] = [{"name": "Gun", "kind": "capital", "damage": "1D6x100", "arcs": ["left"]}]
    battle = start([broadside], [HULK], fire)
    battle.act("track", range="close")
    assert bool(play(battle, "attack", rounds=3, side="red")) is (fire == "smart")


def test_a_stalemate_is_left_after_ten_rounds_but_not_with_a_goal_to_play_for():
    battle = start([TUG], [TUG])
    assert not play(battle, "break-off", rounds=10)
    assert [step["ship"] for step in play(battle, "break-off")] == ["tug-1"]
    battle = start([TUG], [TUG])
    battle.act("goal", side="red", goal="destroy", who="tug-2")
    assert not play(battle, "break-off", rounds=12)


def test_it_is_no_stalemate_while_ships_are_falling():
    battle = start([TUG], [TUG, TUG])
    play(battle, "break-off", rounds=7)
    battle.act("hit", target="tug-3", damage="9000", capital=True)
    assert not play(battle, "break-off", rounds=8)
    assert [step["ship"] for step in play(battle, "break-off")] == ["tug-1"]


def test_the_side_with_the_upper_hand_stays():
    # The tug needs some 60 rounds, and the hulk thousands.
    assert not play(start([TUG], [palladium("Hulk", 1200, "1D4")]), "break-off", rounds=12)


@pytest.mark.parametrize(
    ("aim", "facing", "slots"),
    [("engines", "rear", True), ("weapons", "front", True), ("engines", "front", False), ("weapons", "rear", False)],
)
@pytest.mark.parametrize("fire", ["smart", "concentrate"])
def test_gurps_gunners_aim_at_a_system_only_in_the_section_that_they_can_see(fire, aim, facing, slots):
    battle = start(["gurps-corvette"], ["gurps-raider"], fire, aim=aim)
    battle.act("situation", facing=facing, range="close")
    assert ("precision attack" in play(battle, "strike", side="red")[0]["text"]) is slots


def test_a_scenarios_tactics_go_to_ships_that_join_later(cli):
    cli("start fight.battle palladium-duel")
    cli("join fight.battle raiders fighter")
    assert "All ships: use smart tactics" in cli("odds fight.battle --trials 1").out
    Path("odd.toml").write_text('fire = "clever"\n[sides]\nred = ["pirate"]\nblue = ["destroyer"]\n', encoding="utf-8")
    assert "concentrate" in cli("odds odd.toml", code=2).err


@pytest.mark.parametrize(
    ("fire", "enemy_gun", "flees"), [("smart", "1D4", False), ("smart", "1D6x200", True), ("concentrate", "1D4", True)]
)
def test_a_battered_ship_runs_only_from_a_fight_that_it_is_losing(fire, enemy_gun, flees):
    # The hero has 1,500 points left and needs some 22 rounds. The enemy needs either 4 or hundreds.
    battle = start([HERO], [palladium("Foe", 5000, enemy_gun)], fire)
    battle.act("track", range="close")
    battle.act("hit", target="hero", damage=3500, capital=True)
    orders = [step["values"]["order"] for step in play(battle, "helm", side="red")]
    assert ("flee" in orders) is flees
