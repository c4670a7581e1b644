"""The players' routes. The token in each address is all the proof that they need."""

import asyncio
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from starlette.background import BackgroundTask
from starlette.responses import Response

from hullbreach.api import bodies, stations
from hullbreach.api.host import Host
from hullbreach.api.limits import SEAT_PER_SECOND, Rate
from hullbreach.api.polling import news, version_of
from hullbreach.api.refusals import json_response
from hullbreach.errors import Code, HullbreachError
from hullbreach.names import slug
from hullbreach.table.choices import forbidden
from hullbreach.table.receipts import once
from hullbreach.table.seating import Seating
from hullbreach.table.seats import Seats
from hullbreach.table.table import Outcome

Seen = Annotated[
    str | None,
    Query(description="The `version` that you have. The answer waits for another, or is 204 after two seconds."),
]
Pictures = Annotated[list[stations.Picture] | None, Query(description="Which pictures to send as SVG")]
_NO_NEWS: dict[int | str, dict[str, Any]] = {204: {"description": "Nothing has changed."}}


def seat_routes(host: Host) -> APIRouter:
    router = APIRouter(prefix="/api/seats/{token}", tags=["A player"], responses=bodies.REFUSALS)
    rate = Rate(SEAT_PER_SECOND, "from one seat")

    @contextmanager
    def seated(token: str, counted: bool = True) -> Iterator[tuple[str, Seats, str]]:
        """The battle's name, its seats, and the tag of the one that the token opens."""
        with _telling_nothing_of_the_file(), host.seat_of(token) as found:
            if not found:
                raise forbidden("This link opens no seat. The GM may have taken it back. Scan the code again.")
            battle, tag = found
            seats = host.seats(battle)
            if counted:
                rate.count(found)
                seats.hear(tag)
            yield battle, seats, tag

    def done_once(token: str, key: str | None, request: object, do: Callable[[Seats, str], Outcome]) -> Response:
        with seated(token) as (battle, seats, tag):
            outcome = once(seats.table, tag, key, request, lambda: do(seats, tag))
            seats.carry_on()
            result = stations.result_body(seats.outlook.sight, tag, outcome)
        response = json_response(result.model_dump(), 200 if outcome.entry and not result.questions else 202)
        response.background = BackgroundTask(host.announce, battle)
        return response

    @router.get("", response_model=stations.Station, responses=_NO_NEWS)
    async def station(token: str, seen: Seen = None, pictures: Pictures = None) -> Response:
        """What this player sees, is asked and can do."""

        def arrive() -> str:
            with seated(token) as (battle, _, _):
                return battle

        def look() -> Response | None:
            with seated(token, counted=False) as (_, seats, tag):
                seats.carry_on()
                with seats.history.store.transaction():
                    body = stations.station_body(seats.outlook, seats.station(tag), pictures or [])
            told = body.model_dump()
            told["version"] = version_of(json.dumps(told))
            return json_response(told) if told["version"] != seen else None

        battle = await asyncio.to_thread(arrive)
        with _telling_nothing_of_the_file():
            return await news(host, battle, lambda: asyncio.to_thread(look)) or Response(status_code=204)

    @router.post("/actions", responses=bodies.RESULTS)
    def seat_act(token: str, action: bodies.Action, key: bodies.Key = None) -> Response:
        """Do one of this seat's choices. An attack or a job also ends the turn, and plays on to the next player."""
        request = action.model_dump()
        return done_once(token, key, request, lambda seats, tag: seats.submit(tag, request))

    @router.delete("/actions", status_code=204)
    def cancel(token: str) -> None:
        """Take back this seat's plan, or an action for which no die has been rolled."""
        with seated(token) as (_, seats, tag):
            seats.cancel(tag)

    @router.post("/answers", responses=bodies.RESULTS)
    def seat_answer(token: str, given: bodies.Answer | list[bodies.Answer], key: bodies.Key = None) -> Response:
        """Answer one of this seat's questions, or a list of those that one action asks."""
        answers = {one.question: one.answer for one in (given if isinstance(given, list) else [given])}
        if not answers:
            raise HullbreachError("Send at least one answer.")
        return done_once(token, key, answers, lambda seats, tag: seats.answer(tag, answers))

    @router.post("/preview", response_model=stations.Choice)
    def preview(token: str, action: bodies.Action) -> Response:
        """The choice that this action is, with the chance that its options give it. Nothing is done."""
        with seated(token) as (_, seats, tag):
            return json_response(stations.choice_body(seats.preview(tag, action.model_dump())).model_dump())

    return router


def joining_routes(host: Host) -> APIRouter:
    router = APIRouter(prefix="/api/tables/{token}", tags=["Joining"], responses=bodies.REFUSALS)

    def battle_of(token: str) -> str:
        if battle := host.table_of(token):
            return battle
        raise forbidden("This link opens no battle. Ask the GM for a new one.")

    @router.get("", response_model=bodies.OpenSeats, responses=_NO_NEWS)
    async def open_seats(token: str, seen: Seen = None) -> Response:
        """The seats that the QR code's token leads to."""

        def look() -> Response | None:
            seats = host.seats(battle := battle_of(token))
            outlook, taken = seats.outlook, Seating.of(seats.history).taken
            listed = [bodies.OpenSeat.of(seat, outlook.sight, seat.tag in taken) for seat in outlook.seats]
            body = bodies.OpenSeats(version=version_of(repr(listed)), seats=listed, watch=host.watch_path(battle))
            return json_response(body.model_dump()) if body.version != seen else None

        with _telling_nothing_of_the_file():
            battle = await asyncio.to_thread(battle_of, token)
            return await news(host, battle, lambda: asyncio.to_thread(look)) or Response(status_code=204)

    @router.post("/seats", response_model=bodies.SeatLink)
    def take_seat(token: str, wanted: bodies.Wanted, request: Request) -> Response:
        """Take a free seat. Its token is given only this once."""
        with _telling_nothing_of_the_file():
            seats = host.seats(battle := battle_of(token))
            if not (seat := next((one for one in seats.outlook.seats if slug(one.id) == slug(wanted.crew)), None)):
                raise HullbreachError("There is no such seat.")
            with seats.history.store.alone():
                seats.take(seat.tag)
                own = host.seat_token(battle, seat.tag)
        link = f"{request.base_url}seat/{own}"
        return json_response(bodies.SeatLink(crew=seat.id, name=seat.name, token=own, link=link).model_dump())

    return router


@contextmanager
def _telling_nothing_of_the_file() -> Iterator[None]:
    """A message about the battle's file has its name, which may give a ship away."""
    try:
        yield
    except HullbreachError as error:
        if "path" in error.facts:
            raise HullbreachError("The battle cannot be read just now.", Code.BUSY) from None
        raise
