"""The book's five pages and the clues' names, as `book.toml` or an owner gives them."""

from typing import Annotated

from msgspec import Meta

from companion.sdk import BadSetting, Json, Section, checked, whole

CHAPTERS = ("hotel", "harbour", "city", "forest", "safehouse")
ROWS = ("culprit", "victim", "motive", "weapon", "evidence")
COLUMNS = 5

Field = Annotated[int, whole(-99, 199)]
Fields = Annotated[
    tuple[int, ...], Meta(max_length=99, description="a list of field numbers, such as [1, 4, 9]")
]
Names = Annotated[
    tuple[Annotated[str, Meta(min_length=1, max_length=40)], ...],
    Meta(min_length=COLUMNS, max_length=COLUMNS, description="a list of five names of 1 to 40 characters"),
]


class Page(Section, frozen=True):
    lowest: Field
    start: Field
    end: Field
    symbols: Fields
    task: Annotated[int, whole(1, 20)]


class Clues(Section, frozen=True):
    culprit: Names
    victim: Names
    motive: Names
    weapon: Names
    evidence: Names


class Book(Section, frozen=True):
    hotel: Page
    harbour: Page
    city: Page
    forest: Page
    safehouse: Page
    clues: Clues

    @property
    def pages(self) -> tuple[Page, ...]:
        return self.hotel, self.harbour, self.city, self.forest, self.safehouse

    def chapter_of(self, field: int) -> int:
        return sum(page.start <= field for page in self.pages)

    def clue_name(self, row: int, column: int) -> str:
        return str(getattr(self.clues, ROWS[row - 1])[column - 1])


def read_book(data: Json) -> Book:
    book = checked(data, Book)
    previous = None
    for name, page in zip(CHAPTERS, book.pages, strict=True):
        if page.lowest >= page.start:
            raise BadSetting(f"{name}.lowest", f"the pursuer needs room. Write a number below {page.start}.")
        if page.end <= page.start:
            raise BadSetting(f"{name}.end", f"the page ends too soon. Write a number above {page.start}.")
        if previous and page.start != previous.end:
            raise BadSetting(f"{name}.start", f"a page starts where the last one ends. Write {previous.end}.")
        if previous and page.lowest < previous.lowest:
            raise BadSetting(f"{name}.lowest", f"pages go forwards. Write {previous.lowest} or more.")
        if any(not page.start < symbol < page.end for symbol in page.symbols):
            fields = f"{page.start + 1} to {page.end - 1}"
            raise BadSetting(
                f"{name}.symbols", f"the witness can't stop on one of them. Use fields {fields}."
            )
        previous = page
    return book
