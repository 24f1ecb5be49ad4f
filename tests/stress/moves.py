"""What to play next."""

from tests.games.keywest.lines import WHOLE_GAME
from tests.random_play import MOVES, a_correction

# No horn comes within a check and the dice are seeded, so a twin in virtual time plays the same game.
NEW = {"safehouse": "new safehouse level=2", "chase": "new chase", "keywest": f"{WHOLE_GAME[0]} seed=7"}


def play_one(twin, dice, undoing=0.3):
    """Plays a line that the twin's game accepts, and returns it."""
    log = twin.table.session.log
    while True:
        moves = [*MOVES[log.game.name], a_correction(dice, log.game.name, log.entries)]
        line = dice.choice(["undo", "undo", "redo"] if dice.random() < undoing else [*moves, "start"])
        if not twin.run(line).refusal:
            return line
