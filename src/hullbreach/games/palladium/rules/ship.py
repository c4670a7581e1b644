"""A Palladium ship in a fight: its state, its status and what it does with a round."""

# mypyc

from hullbreach.dice.dice import D20
from hullbreach.engine.crew import PILOT, Actor, Crew
from hullbreach.engine.fight import Fight
from hullbreach.engine.ship import ACTIVE, DESTROYED, DISABLED, Ship
from hullbreach.games.palladium.rules.crew import pilots_bonus
from hullbreach.games.palladium.rules.engines import Engines
from hullbreach.games.palladium.rules.field import ForceField
from hullbreach.games.palladium.rules.hull import Group, Location, Loss, Section, any_works
from hullbreach.games.palladium.rules.settings import Settings
from hullbreach.games.palladium.rules.weapons import Gun
from hullbreach.names import label
from hullbreach.slots import attributes_set_by


class Starship(Ship):
    """A ship with Hull Regions, or a small craft, which has one section and no regions."""

    def __init__(
        self,
        name: str,
        settings: Settings,
        *,
        explodes_at: int | None,
        dodge: int | None,
        initiative: int,
        attacks: int,
    ) -> None:
        super().__init__(name)
        # What it was built from, kept for `design.source.source_of`. The rules never read it.
        self.source: object = None
        self.settings = settings
        self.explodes = explodes_at is not None
        self.explodes_at = explodes_at or 0
        self.can_dodge = dodge is not None
        # The ship's own bonus, and the whole of it with its pilot's and with any penalties.
        self.dodge = dodge or 0
        self.dodge_bonus = self.dodge
        self.initiative = initiative
        self.attacks = attacks
        self.sections: list[Section] = []
        # Whether it has more than one section.
        self.divided = False
        self.groups: dict[str, Group] = {}
        self.locations: dict[str, Location] = {}
        # Sister locations, by the name that they share.
        self.rows: dict[str, list[Location]] = {}
        # For each station, the hangar, the engines and the drive: the rows of locations that house it.
        self.housing: dict[str, list[str]] = {}
        # Its sections, groups, rows and locations by their ids, spelt as the file spells them.
        self.place_names: dict[str, str] = {}
        self.engines = Engines()
        # The losses that its locations state, and those of them that it has suffered.
        self.possible_losses: list[Loss] = []
        self.losses: list[Loss] = []
        self.field: ForceField | None = None
        self.guns: list[Gun] = []
        # The weapons that can shoot at missiles, the one with the weakest shot first.
        self.defences: list[Gun] = []
        # The gun whose shots a small craft gives up to dodge.
        self.main_gun: Gun | None = None
        self.pilot: Crew | None = None
        # The dodges that an unnamed pilot has made this round.
        self.dodges = self.counter("pilot:dodges")
        self._drifting = False
        self._drift_judged_at = -1

    __slots__ = attributes_set_by(__init__)

    def judge(self) -> str:
        if self.small:
            return ACTIVE if self.sections[0].main_body.left > 0 else DESTROYED
        total = 0
        running = False
        crippled = False
        for section in self.sections:
            total += section.main_body.left
            if section.main_body.left > 0:
                running = True
            elif section.vital:
                crippled = True
        if self.explodes and total <= self.explodes_at:
            return DESTROYED
        return ACTIVE if running and not crippled else DISABLED

    def hull(self) -> tuple[int, int]:
        left = 0
        full = 0
        for section in self.sections:
            left += section.main_body.left
            full += section.main_body.full
        return left, full

    def places(self) -> dict[str, dict[str, object]]:
        places: dict[str, dict[str, object]] = {}
        for section in self.sections:
            places[section.place] = {"mdc": section.main_body.left, "mdc_max": section.main_body.full}
            for kind in section.kinds:
                for number in range(kind.first, kind.last + 1):
                    places[kind.place(number)] = {"mdc": kind.left(number), "mdc_max": kind.full}
        for location in self.locations.values():
            places[location.id] = {"mdc": location.mdc.left, "mdc_max": location.mdc.full}
        if self.field is not None:
            for facing, track in self.field.facings.items():
                places[self.field.place(facing)] = {"mdc": track.left, "mdc_max": max(track.left, track.full)}
        return places

    def drifting(self) -> bool:
        """The loss of its last engine always raises its revision."""
        if self._drift_judged_at != self.revision:
            self._drifting, self._drift_judged_at = self.engines.all_lost(), self.revision
        return self._drifting

    def station_place(self, station: str) -> str:
        return self.housing[station][0] if station in self.housing else ""

    def place_name(self, place: str) -> str:
        if place in self.place_names:
            return self.place_names[place]
        group, _, number = place.rpartition("/")
        return f"{self.place_names[group]} {number}" if group in self.groups else label(place)

    def hangar_fault(self) -> str:
        if "hangar" not in self.housing:
            return ""
        for row in self.housing["hangar"]:
            if any_works(self.rows[row]):
                return ""
        return f"{self.name} has no working hangar."

    def profile(self) -> tuple[int, ...]:
        """How far each section is from its end decides which weapons can still hurt it, and its dodge which is best."""
        profile = [self.dodge_bonus]
        for section in self.sections:
            profile.append(section.main_body.left > 0)
            for kind in section.kinds:
                profile.append(kind.stands())
        return tuple(profile)

    def seat_crew(self) -> None:
        super().seat_crew()
        for gun in self.guns:
            gun.man(self.actions(gun.gunner))
        for actor in self.actors:
            actions = 1 if actor.crew is None else self.actions(actor.crew)
            actor.full_turns = max([actions] + [gun.rate for gun in self.guns if gun.gunner is actor.crew])

    def refresh(self) -> None:
        for section in self.sections:
            section.survey()
        for gun in self.guns:
            gun.count_working()
        if self.crew:
            self.pilot = self.at_station(PILOT)
        if self.crew or self.possible_losses:
            self._count_losses()

    def take_stock(self) -> None:
        """Call when a location or a section has been destroyed."""
        self.revision += 1
        if self.possible_losses:
            self._count_losses()
        for gun in self.guns:
            before = gun.working
            gun.count_working()
            if gun.working < before:
                # The lost guns take their share of this round's spent shots with them.
                gun.fired.count = gun.fired.count * gun.working // before

    def _count_losses(self) -> None:
        losses = [loss for loss in self.possible_losses if not any_works(loss.locations)]
        self.losses = losses
        for gun in self.guns:
            gun.losses = losses
        self.dodge_bonus = self.dodge + pilots_bonus(self.pilot)
        for loss in losses:
            self.dodge_bonus += loss.dodge

    # Rounds.

    def actions(self, crew: Crew | None) -> int:
        """Attacks per melee, of a named crew member or of the unnamed crew."""
        return self.attacks if crew is None or crew.actions is None else crew.actions

    def actions_used(self, member: Crew) -> int:
        """A pilot's attacks and dodges come out of the same actions. A gunner's attacks are limited by the gun."""
        return member.spent.count + (member.attacks.count if member is self.pilot else 0)

    def roll_initiative(self, actor: Actor, fight: Fight) -> None:
        crew = actor.crew
        bonus = self.initiative if crew is None else self.initiative + (crew.initiative or 0)
        actor.initiative = fight.rolls.roll_high("initiative", D20, bonus, actor.roller)
        actor.first = 0
        actor.turns = actor.full_turns
        if fight.log is not None:
            added = 0 if fight.rolls.marked else bonus
            fight.log.add("initiative", self.id, who=actor.title(), total=actor.initiative, bonus=added)

    def begin_round(self, fight: Fight) -> None:
        self.dodges.count = 0
        if self.crew:
            for member in self.crew:
                member.attacks.count = 0
        for gun in self.guns:
            gun.fired.count = 0
        field = self.field
        if field is not None and self.settings.field_recharge:
            for facing, track in field.facings.items():
                gained = field.restore(track, field.each * self.settings.field_recharge // 100)
                if gained and fight.log is not None:
                    fight.log.add("recharge", self.id, field.place(facing), gained=gained, left=track.left)

    # Direct damage to regions is the only state outside the tracks.

    def save(self) -> dict[str, int]:
        state = super().save()
        for section in self.sections:
            for kind in section.kinds:
                for number in sorted(kind.direct):
                    state[kind.place(number)] = kind.direct[number]
        return state

    def load(self, state: dict[str, int]) -> None:
        for section in self.sections:
            for kind in section.kinds:
                kind.replace({})
        for key, damage in state.items():
            number = self._region_number(key)
            if number and damage:
                kind = self.groups[key.rpartition("/")[0]].kind_of(number)
                kind.direct[number] = damage
                kind.replace(kind.direct)
        super().load(state)

    def mark(self) -> None:
        super().mark()
        for section in self.sections:
            for kind in section.kinds:
                kind.marked = kind.direct.copy()

    def rewind(self) -> None:
        for section in self.sections:
            for kind in section.kinds:
                if kind.direct or kind.marked:
                    kind.replace(kind.marked.copy())
        super().rewind()

    def state_fault(self, key: str, lost: int) -> str:
        number = self._region_number(key)
        if number:
            kind = self.groups[key.rpartition("/")[0]].kind_of(number)
            least = -kind.filed_wear
            return "" if least <= lost <= kind.full else f"This is from {least:,} to {kind.full:,}."
        if key in self.tracks and (key.endswith(":wear") or key.rpartition("/")[2] == "main-body"):
            return "" if lost >= 0 else "This is the M.D.C. lost, so it is 0 or more."
        field = self.field
        if field is not None and key in self.tracks and key.startswith("field/"):
            least = field.each - field.capacity
            return "" if least <= lost <= field.each else f"This is from {least:,} to {field.each:,}."
        return super().state_fault(key, lost)

    def _region_number(self, key: str) -> int:
        """The 3 of `hull/3`; 0 if the key is no region of this ship."""
        name, _, digits = key.rpartition("/")
        if name not in self.groups or not digits.isdecimal() or len(digits) > 6:
            return 0
        return int(digits) if int(digits) <= self.groups[name].regions else 0
