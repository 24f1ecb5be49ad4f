"""The games, in the order of their blue keys in the menu."""

from companion.games.chase import Chase
from companion.games.keywest import KeyWest
from companion.games.safehouse import Safehouse
from companion.sdk.game import AnyGame, Games

_REGISTERED: tuple[AnyGame, ...] = (Safehouse(), Chase(), KeyWest())

GAMES: Games = {game.name: game for game in _REGISTERED}
