"""A Bloom filter of texts: every run of two or four characters in them sets one bit.

If one of a word's runs has no bit set, none of the texts holds the word. That works alike for
Chinese and English, and for any part of a word.

Filters are stored, so a change to how bits are chosen needs a migration that builds them again.
"""

from collections.abc import Iterable

import numpy as np

BYTES_PER_RUN = 0.75
# Multiplying by a large odd number spreads small differences over all 64 bits.
SPREADER = np.uint64(0x9E3779B97F4A7C15)
HALF_THE_BITS = np.uint64(32)


def hashes_of_runs(text: str) -> np.ndarray:
    """Gives a number for each run of two and of four characters, whatever its case."""
    # Going through the capital joins all the letters that a search takes for the same.
    folded = text.upper().casefold()
    encoded = folded.encode("utf-32-le", "surrogatepass")
    characters = np.frombuffer(encoded, "<u4").astype(np.uint64)
    twos = (characters[:-1] * SPREADER + characters[1:]) * SPREADER
    fours = (twos[:-2] * SPREADER * SPREADER + twos[2:]) * SPREADER
    return np.concatenate([twos, fours]) >> HALF_THE_BITS


def build(texts: Iterable[str]) -> bytes:
    """Builds the filter of these texts. Its size follows the number of different runs."""
    # A search is for single words, so each needs to be read only once.
    words = set(" ".join(texts).split())
    hashes = np.unique(hashes_of_runs(" ".join(sorted(words))))
    bits = np.zeros(8 * (1 + int(len(hashes) * BYTES_PER_RUN)), dtype=bool)
    bits[hashes % len(bits)] = True
    return np.packbits(bits, bitorder="little").tobytes()


def may_hold(bits: bytes | memoryview, hashes: Iterable[int]) -> bool:
    """Says whether the filter has the bit of each of a word's runs."""
    for number in hashes:
        byte, bit = divmod(number % (8 * len(bits)), 8)
        if not bits[byte] & (1 << bit):
            return False
    return True
