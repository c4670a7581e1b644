from starlette.responses import HTMLResponse

from hullbreach.web.access import Access


def document(title: str, body: str, status: int = 200) -> HTMLResponse:
    return HTMLResponse(body, status)


def routes(access: Access) -> list:
    return []
