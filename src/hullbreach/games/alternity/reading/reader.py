"""Reads an Alternity ship from a Foundry actor or a pasted list of compartments."""

import re
from collections.abc import Mapping
from itertools import islice

from hullbreach.engine.imports import Imported, Reader
from hullbreach.engine.posts import lines_of
from hullbreach.games.alternity.reading.draft import kind_of
from hullbreach.games.alternity.reading.foundry import JSON_START, read_actor
from hullbreach.games.alternity.reading.listing import Listing

_ACTOR_KEYS = re.compile(r'"(?:compartments|hullType|system|prototypeToken)"', re.IGNORECASE)
_RATED = re.compile(r"(?<![\d/])(\d{1,3})s? ?/ ?\1w? ?/ ?(\d{1,3})(?![\d/])|\bdur(?:ability)?\b", re.IGNORECASE)
_NAMED = re.compile(r"\b(?:C\d\d?|compartment|section|fore|aft|amidships)\b", re.IGNORECASE)


class AlternityReader(Reader):
    looks_for = 'Alternity compartments such as "C2 Engineering 16/16/8" or a Foundry spaceship actor'

    def evidence(self, text: str) -> int:
        if JSON_START.search(text) and _ACTOR_KEYS.search(text):
            return 100
        rows = (
            found
            for line in lines_of(text)
            for found in _RATED.finditer(line.text)
            if (not found[1] or int(found[1]) == 2 * int(found[2]))
            and (_NAMED.search(lead := line.text[max(found.start() - 40, 0) : found.start()]) or kind_of(lead))
        )
        return 2 * len(list(islice(rows, 6)))

    def read(self, text: str, answers: Mapping[str, str]) -> Imported:
        if JSON_START.search(text) and _ACTOR_KEYS.search(text):
            return read_actor(text, answers)
        listing = Listing(text)
        if not any(listing.rows):
            raise self.nothing_found()
        return listing.read(answers)


READER = AlternityReader()
