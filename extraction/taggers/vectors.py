"""A frozen pretrained encoder: one vector for each token of a text."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from tokenizers import Tokenizer

from extraction import steps
from extraction.progress import Progress, part
from extraction.taggers import vector_cache
from extraction.taggers.encoders import encoder_choice, fingerprint
from extraction.taggers.lattice import batches_by_length, padded
from extraction.taggers.threads import in_threads
from extraction.taggers.transformer.checkpoint import Checkpoint, Config, reading
from extraction.taggers.transformer.shortcut import Shortcut
from extraction.text import split_sentences, tokenize
from extraction.text.folding import fold, normalise

if TYPE_CHECKING:
    from extraction.taggers.transformer.runtime import Transformer

WINDOW = 126
OVERLAP = 32
_SENTENCES_AT_ONCE = 1024
_PIECES_AT_ONCE = 512
# Vectors are kept as bytes, which quarters their size.
_STEPS_PER_DEVIATION = 16
_USUAL_DEPTH = 12


def as_floats(vectors: Sequence[np.ndarray]) -> np.ndarray:
    """Gives a padded batch of encoded texts, with a deviation of one."""
    return np.multiply(padded(vectors), 1 / _STEPS_PER_DEVIATION, dtype=np.float32)


class CutSentence(NamedTuple):
    """What the transformer reads of a sentence."""

    windows: list[np.ndarray]
    """Its word pieces. A long sentence comes in overlapping windows."""
    places: list[np.ndarray]
    """Where each window's pieces start and end in the sentence."""
    tokens: np.ndarray


class Encoder:
    """Its weights are loaded only when a sentence is not in the cache."""

    def __init__(self, folder: Path, language: str) -> None:
        self.folder = folder
        self.choice = encoder_choice(language)
        with reading(folder):
            config = Config(folder)
        self.size = config.size
        self.layers = [_at_the_same_height(group, config.depth) for group in self.choice.layers]
        self.width = self.size * len(self.layers)
        # The number rises whenever the vectors change so much that trained models cannot read them.
        self.identity = f"{fingerprint(folder)}-{language}-1"
        self.shortcut = Shortcut.load(self.identity)

    def encode(self, texts: Sequence[str], progress: Progress) -> list[np.ndarray]:
        """Gives each text's vectors, shaped (token, width).

        Each distinct sentence is encoded once, whatever texts it stands in.
        """
        by_text = [_sentences_of(text) for text in texts]
        vectors = self._vectors(set(chain.from_iterable(by_text)), progress)
        encoded = []
        for sentences in by_text:
            content = b"".join(vectors[sentence] for sentence in sentences)
            encoded.append(np.frombuffer(content, dtype=np.int8).reshape(-1, self.width))
        return encoded

    def _vectors(self, sentences: set[str], progress: Progress) -> dict[str, bytes]:
        """Takes each sentence's vectors from the cache, or else computes and caches them."""
        keys = {sentence: self._cache_key(sentence) for sentence in sorted(sentences)}
        found = vector_cache.fetch(keys.values())
        missing = sorted((sentence for sentence, key in keys.items() if key not in found), key=len)
        for start in range(0, len(missing), _SENTENCES_AT_ONCE):
            some = missing[start : start + _SENTENCES_AT_ONCE]
            share = part(progress, start / len(missing), (start + len(some)) / len(missing))
            computed = self._compute(some, share)
            fresh = {keys[sentence]: content for sentence, content in computed.items()}
            vector_cache.store(fresh)
            found |= fresh
        return {sentence: found[key] for sentence, key in keys.items()}

    def _cache_key(self, sentence: str) -> bytes:
        return hashlib.sha256(self._cache_prefix + sentence.encode()).digest()

    @cached_property
    def _cache_prefix(self) -> bytes:
        """Differs for whatever gives other vectors: another encoder, or another shortcut."""
        maker = self.identity.encode()
        if self.shortcut:
            maker += self.shortcut.bias.tobytes()
        return hashlib.sha256(maker).digest()

    def open_transformer(
        self, groups: Sequence[Sequence[int]], shortcut: Shortcut | None = None
    ) -> "Transformer":
        from extraction.taggers.transformer.runtime import Transformer

        marks = self._tokenizer.encode("").ids
        with reading(self.folder):
            return Transformer(Checkpoint(self.folder), groups, marks, shortcut)

    @cached_property
    def _transformer(self) -> "Transformer":
        return self.open_transformer(self.layers, self.shortcut)

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        with reading(self.folder):
            tokenizer = Tokenizer.from_file(str(self.folder / "tokenizer.json"))
        tokenizer.no_padding()
        # Its own overflowing windows lose the end of a long text in some releases.
        tokenizer.no_truncation()
        return tokenizer

    def _compute(self, texts: Sequence[str], progress: Progress) -> dict[str, bytes]:
        sentences = {text: self.cut(text) for text in texts}
        lengths = [sum(map(len, sentence.windows)) for sentence in sentences.values()]
        groups = []
        for group in batches_by_length(lengths, _PIECES_AT_ONCE):
            groups.append({texts[at]: sentences[texts[at]] for at in group})
        return in_threads(partial(self._read, self._transformer), groups, progress, steps.READING)

    def cut(self, text: str) -> CutSentence:
        """Cuts a sentence into word pieces, and those into windows."""
        spelled = text if self.choice.has_capitals else fold(text)
        # With a space before it, the first word gets the pieces that it has anywhere else.
        whole = self._tokenizer.encode(" " + spelled)
        pieces = np.array(whole.ids)
        places = np.array(whole.offsets) - 1
        places[[0, -1]] = 0  # The opening and closing marks, which every window gets.
        windows = []
        closing = len(pieces) - 1
        for first in range(1, max(2, closing - OVERLAP), WINDOW - OVERLAP):
            stop = min(first + WINDOW, closing)
            windows.append([0, *range(first, stop), closing])
        tokens = np.array(tokenize(text), dtype=int).reshape(-1, 2)
        return CutSentence([pieces[at] for at in windows], [places[at] for at in windows], tokens)

    def _read(
        self, transformer: "Transformer", sentences: dict[str, CutSentence]
    ) -> dict[str, bytes]:
        """Runs the transformer on a batch, and turns its pieces' states into tokens' vectors."""
        windows = []
        for sentence in sentences.values():
            windows += sentence.windows
        states = _states(transformer, windows)
        vectors = {}
        for text, sentence in sentences.items():
            sums = np.zeros((len(sentence.tokens), self.width), dtype=np.float32)
            for places in sentence.places:
                _add_to_tokens(sums, sentence.tokens, places, next(states))
            vectors[text] = _as_bytes(sums.reshape(-1, self.size))
        return vectors


def _at_the_same_height(layers: Sequence[int], depth: int) -> list[int]:
    """Gives the layers of an encoder of this depth that lie where these do in a usual one."""
    return [round(at * depth / _USUAL_DEPTH) for at in layers]


def _sentences_of(text: str) -> list[str]:
    return [normalise(sentence.of(text)) for sentence in split_sentences(text)]


def _states(transformer: "Transformer", windows: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
    """Gives each window's states. A very long sentence is read a few windows at a time."""
    at_once = _PIECES_AT_ONCE // max(map(len, windows))
    for start in range(0, len(windows), at_once):
        yield from transformer(windows[start : start + at_once])


def _add_to_tokens(
    sums: np.ndarray, tokens: np.ndarray, places: np.ndarray, states: np.ndarray
) -> None:
    """Adds the state of each piece of a window to the tokens that it covers."""
    first = np.searchsorted(tokens[:, 1], places[1, 0], side="right")
    last = np.searchsorted(tokens[:, 0], places[-2, 1])
    near = tokens[first:last]
    covers = (near[:, :1] < places[:, 1]) & (near[:, 1:] > places[:, 0])
    # Where windows overlap, the one that sees more on both sides of a piece counts for more.
    from_start = np.arange(1, len(places) + 1, dtype=np.float32)
    from_edge = np.minimum(from_start, from_start[::-1])
    sums[first:last] += (covers * from_edge) @ states[: len(places)]


def _as_bytes(vectors: np.ndarray) -> bytes:
    """Standardises each vector, and rounds it to bytes."""
    centred = vectors - vectors.mean(axis=1, keepdims=True)
    deviation = np.sqrt(np.square(centred).mean(axis=1, keepdims=True) + 1e-5)
    in_steps = np.rint(centred * (_STEPS_PER_DEVIATION / deviation))
    return in_steps.clip(-127, 127).astype(np.int8).tobytes()


open_encoder = cache(Encoder)
