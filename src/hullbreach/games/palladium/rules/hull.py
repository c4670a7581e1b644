"""The parts of a hull: sections, the regions that cover them and the locations on those."""

# mypyc

from hullbreach.engine.tracks import Track


class Location:
    """A turret, antenna or the like. `row` is the name that it shares with its sisters."""

    def __init__(self, id: str, row: str, name: str, mdc: Track, armor: int, section: "Section") -> None:
        self.id = id
        self.row = row
        self.name = name
        self.mdc = mdc
        self.armor = armor
        self.section = section
        # The region that it sits on; a small craft has none.
        self.kind: Kind | None = None
        self.number = 0

    def works(self) -> bool:
        return self.mdc.left > 0 and self.section.main_body.left > 0


def any_works(locations: list[Location]) -> bool:
    for location in locations:  # noqa: SIM110 (a loop compiles better than a generator)
        if location.works():
            return True
    return False


class Loss:
    """The penalties that a ship suffers once every one of a row of locations is lost, as with its bridge."""

    def __init__(self, number: int, locations: list[Location], *, strike: int, dodge: int) -> None:
        self.number = number
        self.locations = locations
        self.reason = f"{locations[0].name} lost"
        self.strike = strike
        self.dodge = dodge


class Kind:
    """Regions `first` to `last` of a group, alike in M.D.C. and armour.

    Main Body hits wear them all equally, so one track, `sound`, holds the M.D.C. of any that was never
    hit directly. For each of the others, `direct` holds how much less it has. A region that was
    repaired alone has more, so its entry is negative, and `sound` may go below 0 while it stands.
    """

    def __init__(self, group: str, first: int, count: int, armor: int, key: str, sound: Track) -> None:
        self.group = group
        self.first = first
        self.count = count
        self.last = first + count - 1
        self.full = sound.full
        self.armor = armor
        self.key = key
        # The wear that the ship's file records. A region repaired alone can be no further ahead than this.
        self.filed_wear = 0
        self.sound = sound
        self.direct: dict[int, int] = {}
        # How many have no entry in `direct`.
        self.unhit = count
        self.marked: dict[int, int] = {}
        self.locations: dict[int, list[Location]] = {}
        self._least = 0
        self._least_known = False

    def place(self, number: int) -> str:
        return f"{self.group}/{number}"

    def left(self, number: int) -> int:
        left = self.sound.left - self.direct.get(number, 0)
        return left if left > 0 else 0

    def put(self, number: int, left: int) -> None:
        """Give one region that much M.D.C."""
        sound = self.sound.left
        if left == sound or (sound < 0 and left == 0):
            self.direct.pop(number, 0)
        else:
            self.direct[number] = sound - left
        self.replace(self.direct)

    def take(self, number: int, damage: int) -> int:
        """One region loses as much of the damage as it has left. Returns what it had."""
        had = self.sound.left
        if had > 0 and number not in self.direct:
            self.direct[number] = damage if damage < had else had
            self.unhit -= 1
            self._least_known = False
            return had
        had = self.left(number)
        if had:
            self.put(number, had - damage if damage < had else 0)
        return had

    def wear(self, share: int) -> None:
        """Take that much from every region. `sound` goes no lower than it must for all of them to be at 0."""
        self.sound.left -= share
        if self.sound.left < 0:
            self.sound.left = max(self.sound.left, min(0, self.least_direct()))

    def replace(self, direct: dict[int, int]) -> None:
        """Call after any change to `direct`."""
        self.direct = direct
        self.unhit = self.count - len(direct)
        self._least_known = False

    def least_direct(self) -> int:
        """The direct damage of the region in the best state."""
        if not self._least_known:
            self._least_known = True
            self._least = min(self.direct.values()) if self.direct else 0
            if self._least > 0 and self.unhit:
                self._least = 0
        return self._least

    def stands(self) -> bool:
        """Whether any of these regions has M.D.C. left."""
        if self.unhit and self.sound.left > 0:
            return True
        return self.sound.left > self.least_direct()

    def standing(self) -> int:
        sound = self.sound.left
        count = self.unhit if sound > 0 else 0
        for damage in self.direct.values():
            if damage < sound:
                count += 1
        return count

    def total(self) -> int:
        """The M.D.C. left in all of these regions."""
        sound = self.sound.left
        total = self.unhit * max(0, sound)
        for damage in self.direct.values():
            total += max(0, sound - damage)
        return total

    def weakest(self, standing: bool) -> int:
        """The region with least left, passing over destroyed ones if `standing`; 0 if there is none."""
        sound = self.sound.left
        weakest = 0
        most = 0
        if self.unhit and (sound > 0 or not standing):
            weakest = self.first
            while weakest in self.direct:
                weakest += 1
        for number, damage in self.direct.items():
            if standing and damage >= sound:
                continue
            if not weakest or damage > most or (damage == most and number < weakest):
                weakest = number
                most = damage
        return weakest


class Section:
    """The whole Main Body, or one piece of it. `id` is empty for a whole one."""

    def __init__(self, id: str, name: str, place: str, main_body: Track, armor: int, hull_armor: int) -> None:
        self.id = id
        self.name = name
        self.place = place
        self.main_body = main_body
        self.armor = armor
        self.hull_armor = hull_armor
        self.vital = False
        self.kinds: list[Kind] = []
        self.regions = 0
        # `survey` keeps these: the kinds that have a region left, and whether there is none.
        self.standing: list[Kind] = []
        self.stripped = False
        # The lightest Main Body hit that costs its largest region a point.
        self.least_wearing = 0

    def add(self, kind: Kind) -> None:
        self.kinds.append(kind)
        self.regions += kind.count
        least = (self.main_body.full + kind.full - 1) // kind.full
        self.least_wearing = min(least, self.least_wearing or least)

    def survey(self) -> None:
        self.standing = [kind for kind in self.kinds if kind.stands()]
        self.stripped = not self.standing and self.regions > 0


class Group:
    """Regions with one name, numbered from 1. They are of several kinds if their M.D.C. differs."""

    def __init__(self, id: str, name: str, section: Section) -> None:
        self.id = id
        self.name = name
        self.section = section
        self.kinds: list[Kind] = []
        self.regions = 0

    def kind_of(self, number: int) -> Kind:
        low = 0
        high = len(self.kinds) - 1
        while low < high:
            middle = (low + high) // 2
            if self.kinds[middle].last < number:
                low = middle + 1
            else:
                high = middle
        return self.kinds[low]


class Aim:
    """As much as the attacker has said about where an attack lands. The dice settle the rest."""

    def __init__(self) -> None:
        self.section: Section | None = None
        self.group: Group | None = None
        self.kind: Kind | None = None
        self.number = 0
        self.location: Location | None = None
