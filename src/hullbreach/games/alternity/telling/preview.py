"""What a shot needs and what it can do, before it is rolled."""

from hullbreach.engine.crew import Crew
from hullbreach.engine.fight import Fight
from hullbreach.engine.game import Preview
from hullbreach.games.alternity.actions.firing import overuse
from hullbreach.games.alternity.rules.checks import AMAZING, GOOD, ORDINARY
from hullbreach.games.alternity.rules.parts import STUN
from hullbreach.games.alternity.rules.ship import Starship
from hullbreach.games.alternity.rules.shot import GunShot
from hullbreach.games.alternity.rules.weapons import Gun
from hullbreach.games.alternity.telling.chances import degree_chances, hit_chance, intercept_chance
from hullbreach.games.alternity.telling.phrases import DEGREES, die_words, points_words, score_words
from hullbreach.names import counted, percent


def preview(fight: Fight, gun: Gun, shot: GunShot, target: Starship) -> Preview:
    load = gun.loads[shot.load_number]
    gunner = gun.next_gunner() if fight.round else gun.gunner
    score = shot.score(gunner)
    chances = degree_chances(score, shot.step)
    chance = hit_chance(score, shot.step)
    blows = load.blows
    lowest = [max(0, one.dice.lowest) * shot.guns if one.grade >= STUN else 0 for one in blows]
    highest = [max(0, one.dice.highest) * shot.guns if one.grade >= STUN else 0 for one in blows]
    spans = [
        f"{DEGREES[degree]} " + (f"{low:,} to {points_words(high, one.grade)}" if one.grade >= STUN else "nothing")
        for degree, one, low, high in zip((ORDINARY, GOOD, AMAZING), blows, lowest, highest, strict=True)
    ]
    each = f"{shot.guns} x " if shot.guns > 1 else ""
    degrees = ", ".join(f"{DEGREES[degree]} {percent(chances[degree])}" for degree in (ORDINARY, GOOD, AMAZING))
    stopped = intercept_chance(target, shot.guns, fight) if gun.missile else 0
    return Preview(
        modifiers=shot.modifiers,
        needs=f"{score_words(score)} or less on {die_words(shot.step)}",
        chance=chance,
        damage=f"{', '.join(spans)} ({each}{load.text}), before armour",
        lowest=min(lowest),
        highest=max(highest),
        chance_after_defence=chance * (1 - stopped) if stopped else None,
        notes=[degrees, *_notes(fight, gun, shot, target, gunner)],
        dice=each + load.text,
    )


def _notes(fight: Fight, gun: Gun, shot: GunShot, target: Starship, gunner: Crew | None) -> list[str]:
    notes = []
    if target.drifting():
        notes.append(f"{target.name} is drifting, so it cannot evade")
    if shot.aim.reach:
        notes.append(f"Sensors can move each location roll by up to {shot.aim.reach}")
    if gunner is None and gun.gunner is not None:
        notes.append(f"{gun.gunner.name} has made this action's roll, so the crew fire this shot")
    if gunner is not None and gunner.last_resorts.left > 0:
        notes.append(f"{gunner.name} has {counted(gunner.last_resorts.left, 'Last Resort point')}")
    if too_much := overuse(fight, gun, shot, gunner):
        notes.append(too_much)
    return notes
