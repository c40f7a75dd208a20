"""Reads the configuration and the weights of a BERT or a RoBERTa."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from safetensors import safe_open

from extraction.messages import InputError
from extraction.messages import gettext as _

_ROBERTAS = ("roberta", "xlm-roberta", "camembert")
_OLD_NAMES = {"gamma": "weight", "beta": "bias"}


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    """Turns any failure to make sense of an encoder's files into an error that names them."""
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:  # The libraries that read them raise nothing narrower.
        message = _("The encoder in %(folder)s is damaged, or is not of the BERT or RoBERTa kind.")
        raise InputError(message % {"folder": folder}) from error


class Config:
    """What `config.json` says of the network."""

    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        kind = config["model_type"]
        if kind not in ("bert", *_ROBERTAS) or config["hidden_act"] != "gelu":
            raise ValueError("Its layers are not those of BERT.")
        if config.get("position_embedding_type", "absolute") != "absolute":
            raise ValueError("Its positions are relative.")
        self.depth: int = config["num_hidden_layers"]
        self.size: int = config["hidden_size"]
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config.get("layer_norm_eps", 1e-12)
        self.first_position: int = config["pad_token_id"] + 1 if kind in _ROBERTAS else 0


class Checkpoint:
    """The weights, each read from disk when it is asked for."""

    def __init__(self, folder: Path) -> None:
        self.config = Config(folder)
        self._file = safe_open(folder / "model.safetensors", "numpy")
        stored_names = self._file.keys()
        self._stored_names = {_plain_name(name): name for name in stored_names}

    def __getitem__(self, name: str) -> np.ndarray:
        return self._file.get_tensor(self._stored_names[name]).astype(np.float32, copy=False)


class Embeddings:
    """Turns a batch of word pieces into what the first layer reads."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        # Half precision halves the largest table in memory.
        self.pieces = checkpoint["embeddings.word_embeddings.weight"].astype(np.float16)
        positions = checkpoint["embeddings.position_embeddings.weight"]
        first_segment = checkpoint["embeddings.token_type_embeddings.weight"][0]
        self.positions = positions[checkpoint.config.first_position :] + first_segment

    def __call__(self, pieces: np.ndarray) -> np.ndarray:
        return self.pieces[pieces] + self.positions[: pieces.shape[1]]


def _plain_name(stored: str) -> str:
    """Gives a weight's name without its model's prefix, and in today's spelling."""
    path, _dot, last = stored.removeprefix("bert.").removeprefix("roberta.").rpartition(".")
    return f"{path}.{_OLD_NAMES.get(last, last)}"
