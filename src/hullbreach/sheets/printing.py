"""Laid-out pages as PDF or SVG."""

from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

from hullbreach.names import listing
from hullbreach.sheets.paper import Block, Lines, Words, font, in_font
from hullbreach.sheets.svg import element, escaped, number, one_line, outline


def missing_glyphs(pages: list[Block]) -> list[str]:
    """A warning if the PDF's font lacks any of the characters."""
    used = {character for page in pages for ink in page.ink() if isinstance(ink, Words) for character in ink.text}
    missing = sorted(character for character in used if not in_font(character))
    if not missing:
        return []
    return [
        f"The PDF's font has no {listing(missing, 'or')}, so an empty box is printed in place of each. "
        "An SVG sheet uses your computer's fonts."
    ]


def as_pdf(pages: list[Block], title: str) -> bytes:
    file = BytesIO()
    canvas = Canvas(file, pagesize=(pages[0].width, pages[0].height))
    canvas.setTitle(one_line(title))
    canvas.setAuthor("")
    canvas.setSubject("Record sheets")
    canvas.setCreator("Hullbreach")
    for page in pages:
        canvas.setLineJoin(1)
        for ink in page.ink():
            if isinstance(ink, Words):
                canvas.setFillGray(0)
                canvas.setFont(font(ink.bold).fontName, ink.size)
                canvas.drawString(ink.x, page.height - ink.y, ink.text)
            else:
                _trace(canvas, ink, page.height)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _trace(canvas: Canvas, lines: Lines, height: float) -> None:
    path = canvas.beginPath()
    for (x, y), *rest in lines.shapes:
        path.moveTo(x, height - y)
        for x, y in rest:
            path.lineTo(x, height - y)
        if len(rest) > 1:
            path.close()
    canvas.setLineWidth(lines.weight)
    if lines.fill is not None:
        canvas.setFillGray(lines.fill)
    canvas.drawPath(path, stroke=lines.weight > 0, fill=lines.fill is not None)


def as_svg(pages: list[Block], title: str) -> bytes:
    """SVG has no pages, so they follow one another down one picture."""
    width, height = pages[0].width, sum(page.height for page in pages)
    body = [element("title", escaped(title)), element("rect", width=width, height=height, fill="#fff")]
    body += [_element(ink) for at, page in enumerate(pages) for ink in page.ink(0, at * page.height)]
    picture = element(
        "svg",
        "\n".join(body),
        xmlns="http://www.w3.org/2000/svg",
        width=f"{number(width)}pt",
        height=f"{number(height)}pt",
        viewBox=f"0 0 {number(width)} {number(height)}",
        font_family="Open Sans, Segoe UI, Arial, sans-serif",
        stroke_linejoin="round",
    )
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{picture}\n'.encode()


def _element(ink: Words | Lines) -> str:
    if isinstance(ink, Words):
        # The length holds the layout on a computer that lacks the font.
        return element(
            "text",
            escaped(ink.text),
            x=ink.x,
            y=ink.y,
            font_size=ink.size,
            font_weight="bold" if ink.bold else "",
            textLength=ink.width,
            lengthAdjust="spacingAndGlyphs",
        )
    return element(
        "path",
        d="".join(outline(shape, closed=len(shape) > 2) for shape in ink.shapes),
        fill="none" if ink.fill is None else "#" + f"{round(255 * ink.fill):02x}" * 3,
        stroke="#000" if ink.weight else "",
        stroke_width=ink.weight or "",
    )
