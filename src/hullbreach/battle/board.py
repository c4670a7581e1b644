"""A battle as it stands, in memory: its ships, and finding them by name."""

import re
from dataclasses import dataclass, field

from hullbreach.dice.rolls import Rolls
from hullbreach.engine.blueprint import Blueprint
from hullbreach.engine.crew import Crew
from hullbreach.engine.fight import Fight
from hullbreach.engine.game import Game, SharedOptions
from hullbreach.engine.rulebook import rulebook
from hullbreach.engine.ship import SIDE, Ship
from hullbreach.engine.steps import Log, Step
from hullbreach.engine.wording import Rule, Told, tell
from hullbreach.errors import HullbreachError
from hullbreach.files.house_rules import HouseRules
from hullbreach.names import as_typed, label, listing, slug, unknown

# Says which is meant where a side and a ship have one name.
_QUALIFIED = re.compile(r"\s*(side|ship)\s*:(.+)", re.IGNORECASE)


@dataclass
class Papers:
    """What the battle knows of a ship that the rules do not need."""

    blueprint: Blueprint
    # Its earlier ids, which old log entries still use.
    former: list[str] = field(default_factory=list)


class Board:
    def __init__(self, game: Game, rules: HouseRules) -> None:
        self.game = game
        self.rules = rules.only(game)
        self.house = self.rules.house(game)
        self.fight = Fight(game.tactician, Rolls(0), None, len(game.phases))
        self.fight.helm = game.helm(self.house)
        if isinstance(options := self.house.options, SharedOptions):
            self.fight.helm.chase_rounds, self.fight.helm.jump_checks = options.chase_rounds, options.jump_checks
        self._rules = rulebook(game)
        self.papers: dict[Ship, Papers] = {}
        # By side, its name as it was typed.
        self.side_names: dict[str, str] = {}
        # The name of a turn that was cut short because its ship fell or left, until somebody takes the next.
        self.vacated = ""
        # How the ships that join will choose their targets; empty for the usual way.
        self.fire = ""
        # A draw: nobody can be hurt, or the fight has reached the limit on rounds.
        self.stalemate = False
        # Ships that this action brought in unseen by the players.
        self.unseen: list[str] = []

    @property
    def players(self) -> list[str]:
        """The sides that the GM has said are the players'; empty if the ships' files are to tell."""
        return self.fight.players

    @players.setter
    def players(self, sides: list[str]) -> None:
        self.fight.players = sides

    @property
    def ended(self) -> bool:
        return self.fight.ended

    @ended.setter
    def ended(self, ended: bool) -> None:
        self.fight.ended = ended

    @property
    def ships(self) -> dict[str, Ship]:
        return {ship.id: ship for ship in self.fight.ships}

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(ship.side for ship in self.fight.ships))

    @property
    def log(self) -> Log:
        assert self.fight.log is not None, "only an action reports steps"
        return self.fight.log

    @property
    def contested(self) -> bool:
        """Whether it has two sides or more, counting any that reinforcements will bring."""
        return len({*self.sides, *(event.reinforces for event in self.fight.events)} - {""}) > 1

    @property
    def over(self) -> bool:
        return self.stalemate or (self.contested and self.fight.over())

    @property
    def finished(self) -> bool:
        """Whether the battle has been decided, or the GM has ended it."""
        return self.over or self.ended

    @property
    def winner(self) -> str:
        return self.fight.winner() if self.over else ""

    def add(self, ship: Ship, papers: Papers) -> None:
        self.papers[ship] = papers
        ship.tag = papers.former[0] if papers.former else ship.id
        for member in ship.crew:
            member.tag = f"{ship.tag}/{member.id}"
        self.fight.add(ship)

    def rested(self) -> "Board":
        """Clear what the last action left in memory, so that the next runs as it would on a freshly opened battle."""
        fight = self.fight
        fight.log, fight.rolls, self.unseen = None, Rolls(0), []
        fight.set_conditions(list(fight.conditions))
        fight.roster.recount()
        for side in fight.sides:
            side.focus, side.rotation = None, 0
        for ship in fight.ships:
            ship.target = None
        if fight.track is not None:
            fight.track.forget()
        return self

    def say(self, text: str, ship: Ship | None = None) -> str:
        """Report a change as a step. Players may see it only if it is about one `ship`, and names no other."""
        self.log.add("said", ship.id if ship else "", text=text)
        return text

    def note(self, text: str) -> None:
        self.log.add("note", "", text=text)

    def rule(self, id: str) -> Rule:
        """One that a saved step names. A later release may no longer have it."""
        return self._rules.get(id) or self._rules["said"]

    def told(self, steps: list[Step]) -> list[Told]:
        ships = self.ships_by_any_id()
        names = {id: ship.name for id, ship in ships.items()}
        return [tell(step, self._rules, names, ships.get(step.ship)) for step in steps]

    def name_side(self, typed: str) -> str:
        """The id of a side, which may be new. A side keeps the name that it was first given."""
        side = slug(typed)
        if side not in self.sides and as_typed(typed) != label(side):
            self.side_names.setdefault(side, typed)
        return side

    def title(self, group: str) -> str:
        """What a sentence calls a side, squadron or ship, given by its id or as `group_name` gives it."""
        id = group.removeprefix(SIDE)
        if id == group and id not in self.side_names:
            for ship in self.fight.ships:
                if id == ship.id and id not in self.sides:
                    return ship.name
                if id and id == ship.squadron:
                    return ship.squadron_name
        return self.side_names.get(id) or label(id)

    def called(self, name: str) -> str:
        """The title of the group that the GM has named."""
        return self.title(slug(_split(name)[1]))

    def ships_by_any_id(self) -> dict[str, Ship]:
        """Each ship under its id and under those that it had before it was renamed."""
        return {old: ship for ship, papers in self.papers.items() for old in (*papers.former, ship.id)}

    def current_ids(self) -> dict[str, str]:
        """Each id that a ship has had, with the one that it has now."""
        return {old: ship.id for old, ship in self.ships_by_any_id().items()}

    def ship(self, name: str) -> Ship:
        group = self._group(name)
        if len(group) > 1:
            raise HullbreachError(f'"{name}" is {len(group)} ships. Name one: {listing((s.id for s in group), "or")}.')
        if not group:
            raise HullbreachError(unknown("ship", name, self.ships))
        return group[0]

    def group(self, name: str) -> list[Ship]:
        """A ship, a squadron, a side, or sisters by their common name, in that order of preference."""
        if found := self._group(name):
            return found
        raise HullbreachError(unknown("ship, squadron or side", name, self._group_names()))

    def side(self, name: str) -> str:
        if (side := slug(_split(name)[1])) not in self.sides:
            raise HullbreachError(unknown("side", name, self.sides))
        return side

    def side_first(self, name: str) -> str:
        """For a lasting setting: the name, marked as a side's if there is such a side and it is not marked yet."""
        kind, bare = _split(name)
        if kind or slug(bare) not in self.sides:
            return name
        side = SIDE + slug(bare)
        if self.fight.log is not None and self._group(name) != self._group(side):
            self.note(f'{self.title(side)} is taken to be the side. For the ship, say "ship:{slug(bare)}"')
        return side

    def group_name(self, name: str) -> str:
        """The id, squadron or side that covers just the ships of that name, as `Ship.answers_to` takes it."""
        kind, bare = _split(name := self.side_first(name))
        ships = self.group(name)
        if kind == "side":
            return SIDE + slug(bare)
        for common in (slug(bare), ships[0].id, ships[0].squadron, SIDE + ships[0].side):
            if common and [ship for ship in self.fight.ships if ship.answers_to(common)] == ships:
                return common
        raise HullbreachError(f'"{name}" is several ships. Name one, or a side, or make them a squadron first.')

    def crew_called(self, name: str) -> list[Crew]:
        """Crew by `mara`, `mara-voss` or `long-watch/mara`."""
        ship, _, member = name.rpartition("/")
        crew = [one for each in (self.group(ship) if ship else self.fight.ships) for one in each.crew]
        wanted = slug(member)
        return [one for one in crew if one.id == wanted] or [one for one in crew if wanted in one.id.split("-")]

    def crew(self, name: str) -> Crew:
        found = self.crew_called(name)
        if len(found) > 1:
            choices = listing((f"{one.ship.id}/{one.id}" for one in found), "or")
            raise HullbreachError(f'Several of the crew are called "{name}". Name one: {choices}.')
        if not found:
            raise HullbreachError(unknown("crew member", name, [one.id for s in self.fight.ships for one in s.crew]))
        return found[0]

    def ships_or_crew(self, name: str) -> tuple[list[Ship], Crew | None]:
        """A group, or one crew member with their ship."""
        if found := self._group(name):
            return found, None
        if not self.crew_called(name):
            known = [*self._group_names(), *(one.id for ship in self.fight.ships for one in ship.crew)]
            raise HullbreachError(unknown("ship, squadron, side or crew member", name, known))
        member = self.crew(name)
        return [member.ship], member

    def _group_names(self) -> list[str]:
        squadrons = (ship.squadron for ship in self.fight.ships if ship.squadron)
        return list(dict.fromkeys([*self.ships, *squadrons, *self.sides]))

    def _group(self, name: str) -> list[Ship]:
        kind, bare = _split(name)
        ships, key = self.fight.ships, slug(bare)
        side = [ship for ship in ships if ship.side == key and kind != "ship"]
        if kind == "side":
            return side
        return (
            [ship for ship in ships if ship.id == key]
            or [ship for ship in ships if key and ship.squadron == key]
            or side
            or [ship for ship in ships if re.sub(r"-\d+$", "", ship.id) in (key, key.removesuffix("s"))]
        )


def _split(name: str) -> tuple[str, str]:
    """`side`, `ship` or nothing, and the rest of the name."""
    found = _QUALIFIED.fullmatch(name)
    return (found[1].lower(), found[2]) if found else ("", name)
