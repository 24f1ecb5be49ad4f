// A tap on a chip says which side the player wants up, so two players who enter the same chip agree.

/** Someone who was reaching for a chip doesn't notice at once that another player has turned it. */
const TIME_TO_NOTICE_MS = 2500;

/** @type {Map<string, {white: boolean, turnedByOtherAt: number, wanted?: boolean}>} By "ROW COLUMN". */
const chips = new Map();

/**
 * Call it each time that a chip is drawn. It returns what gives the command at the moment of a tap.
 * @param {string} place
 * @param {boolean} white
 */
export function watchChip(place, white) {
  const chip = chips.get(place) ?? { white, turnedByOtherAt: -Infinity };
  chips.set(place, chip);
  if (chip.white !== white) {
    chip.turnedByOtherAt = chip.wanted === white ? -Infinity : performance.now();
    chip.white = white;
    delete chip.wanted;
  }
  return () => {
    chip.wanted = performance.now() - chip.turnedByOtherAt < TIME_TO_NOTICE_MS ? chip.white : !chip.white;
    return `chip ${place} ${chip.wanted ? "white" : "dark"}`;
  };
}
