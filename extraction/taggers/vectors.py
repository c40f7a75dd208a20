"""A frozen pretrained encoder: one vector for each token of a text."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import layer_norm

from extraction import steps
from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.progress import Progress, part
from extraction.taggers import vector_cache
from extraction.taggers.encoders import encoder_choice, fingerprint
from extraction.taggers.lattice import batches, padded
from extraction.text import split_sentences, tokenize
from extraction.text.folding import fold, normalise

WINDOW, OVERLAP = 126, 32
_TEXTS_AT_ONCE = 512
_PIECES_AT_ONCE = 768
_STEPS_PER_DEVIATION = (
    16  # Vectors are kept as bytes, which halves their size at no cost in accuracy.
)


@cache
def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


@cache
def fast_float() -> torch.dtype:
    """bfloat16 where the hardware has it; elsewhere it is emulated, and far slower than float32."""
    if device().type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = any(torch.cpu.get_capabilities().get(flag) for flag in ("avx512_bf16", "amx_bf16"))
    return torch.bfloat16 if native else torch.float32


def as_tensor(vectors: Sequence[np.ndarray]) -> torch.Tensor:
    return (
        torch.from_numpy(padded(vectors)).to(device()).to(fast_float()).div_(_STEPS_PER_DEVIATION)
    )


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The tokenizers library raises nothing narrower.
        message = _("The encoder in %(folder)s is damaged, or is not of the BERT or RoBERTa kind.")
        raise InputError(message % {"folder": folder}) from error


class Encoder:
    """Its weights are loaded only when a text is not in the cache."""

    def __init__(self, folder: Path, language: str) -> None:
        self.folder, self.choice = folder, encoder_choice(language)
        with _reading(folder):
            config = json.loads((folder / "config.json").read_bytes())
            depth, self.size = config["num_hidden_layers"], config["hidden_size"]
        self.layers = [[round(at * depth / 12) for at in group] for group in self.choice.layers]
        self.width = self.size * len(self.layers)
        self.identity = (
            f"{fingerprint(folder)}-{language}-1"  # The number rises whenever the vectors change.
        )

    def encode(self, texts: Sequence[str], progress: Progress) -> list[np.ndarray]:
        """For each text, an array shaped (token, width)."""
        keys = {
            text: hashlib.sha256(f"{self.identity} {normalise(text)}".encode()).digest()
            for text in texts
        }
        found = vector_cache.fetch(keys.values())
        missing = sorted((text for text, key in keys.items() if key not in found), key=len)
        for start in range(0, len(missing), _TEXTS_AT_ONCE):
            some = missing[start : start + _TEXTS_AT_ONCE]
            share = part(progress, start / len(missing), (start + len(some)) / len(missing))
            fresh = {
                keys[text]: own.tobytes()
                for text, own in zip(some, self._compute(some, share), strict=True)
            }
            vector_cache.store(fresh)
            found |= fresh
        return [
            np.frombuffer(found[keys[text]], dtype=np.int8).reshape(-1, self.width)
            for text in texts
        ]

    @cached_property
    def _model(self) -> Any:
        from transformers import AutoModel
        from transformers.utils import logging

        logging.set_verbosity_error()
        logging.disable_progress_bar()
        depth = max(map(max, self.layers))
        with _reading(self.folder):
            model = AutoModel.from_pretrained(
                self.folder, dtype=fast_float(), num_hidden_layers=depth, local_files_only=True
            )
        return model.to(device()).eval()

    @cached_property
    def _tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        with _reading(self.folder):
            tokenizer = Tokenizer.from_file(str(self.folder / "tokenizer.json"))
        tokenizer.no_padding()
        # Its own overflowing windows lose the end of a long text in some releases.
        tokenizer.no_truncation()
        return tokenizer

    def _windows(self, text: str) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Each sentence's word pieces and their places in the text.

        A long one comes in overlapping windows.
        """
        plain = normalise(text) if self.choice.has_capitals else fold(text)
        for sentence in split_sentences(text):
            whole = self._tokenizer.encode(" " + sentence.of(plain))
            pieces, places = np.array(whole.ids), np.array(whole.offsets) + sentence.start - 1
            places[[0, -1]] = 0  # The opening and closing marks, which every window gets.
            for first in range(1, max(2, len(pieces) - 1 - OVERLAP), WINDOW - OVERLAP):
                window = [0, *range(first, min(first + WINDOW, len(pieces) - 1)), -1]
                yield pieces[window], places[window]

    def _compute(self, texts: Sequence[str], progress: Progress) -> list[np.ndarray]:
        tokens = [np.array(tokenize(text), dtype=int).reshape(-1, 2) for text in texts]
        sums = [np.zeros((len(own), self.width), dtype=np.float32) for own in tokens]
        windows = [
            (row, *window) for row, text in enumerate(texts) for window in self._windows(text)
        ]
        groups = batches([len(pieces) for _, pieces, _ in windows], _PIECES_AT_ONCE)
        for done, group in enumerate(groups):
            progress(steps.READING, done / len(groups))
            for at, states in zip(
                group, self._states([windows[at][1] for at in group]), strict=True
            ):
                row, _, places = windows[at]
                covers = (tokens[row][:, :1] < places[:, 1]) & (tokens[row][:, 1:] > places[:, 0])
                touched = covers.any(axis=1)
                # Where windows overlap, the one that sees more on both sides of a piece counts for
                # more.
                from_edge = (
                    np.minimum(np.arange(len(places)), np.arange(len(places))[::-1]).astype(
                        np.float32
                    )
                    + 1
                )
                sums[row][touched] += (covers[touched] * from_edge) @ states[: len(places)]
        return [self._as_bytes(own) for own in sums]

    @torch.inference_mode()
    def _states(self, pieces: Sequence[np.ndarray]) -> np.ndarray:
        ids, mask = (
            torch.from_numpy(padded(rows)).to(device())
            for rows in (pieces, [*map(np.ones_like, pieces)])
        )
        layers = self._model(
            input_ids=ids, attention_mask=mask, output_hidden_states=True
        ).hidden_states
        means = [
            torch.stack([layers[at] for at in group]).float().mean(dim=0) for group in self.layers
        ]
        return torch.cat(means, dim=2).cpu().numpy()

    def _as_bytes(self, vectors: np.ndarray) -> np.ndarray:
        standard = layer_norm(torch.from_numpy(vectors).reshape(-1, self.size), [self.size]).numpy()
        return np.clip(np.rint(standard * _STEPS_PER_DEVIATION), -127, 127).astype(np.int8)


open_encoder = cache(Encoder)
