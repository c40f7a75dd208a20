import json
import string

import numpy as np

from extraction.text import tokenize
from tests.extraction.learning.corpus import labelled

SIZE = 32
DEPTH = 2
MATRICES = [
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
]


def make_tiny_encoder(folder, seed=0):
    """A BERT with random weights, which is enough to tell one word from another."""
    from safetensors.numpy import save_file
    from tokenizers import BertWordPieceTokenizer

    folder.mkdir(exist_ok=True)
    vocabulary = _vocabulary()
    BertWordPieceTokenizer(vocabulary).save(str(folder / "tokenizer.json"))
    save_file(_weights(len(vocabulary), seed), folder / "model.safetensors")
    config = {
        "model_type": "bert",
        "hidden_act": "gelu",
        "hidden_size": SIZE,
        "num_hidden_layers": DEPTH,
        "num_attention_heads": 2,
    }
    (folder / "config.json").write_text(json.dumps(config))
    return folder


def _vocabulary():
    words = set()
    for each in labelled("en") + labelled("zh"):
        words.update(token.of(each.text).lower() for token in tokenize(each.text))
    letters = [*string.ascii_lowercase, *(f"##{letter}" for letter in string.ascii_lowercase)]
    pieces = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *sorted(words)])
    return {piece: at for at, piece in enumerate(pieces)}


def _weights(pieces, seed):
    random = np.random.default_rng(seed)
    weights = {}
    for table, rows in {"word": pieces, "position": 128, "token_type": 2}.items():
        weights[f"embeddings.{table}_embeddings.weight"] = random.normal(0, 0.02, (rows, SIZE))
    norms = ["embeddings"]
    for number in range(DEPTH):
        layer = f"encoder.layer.{number}"
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        for matrix in MATRICES:
            weights[f"{layer}.{matrix}.weight"] = random.normal(0, 0.02, (SIZE, SIZE))
            weights[f"{layer}.{matrix}.bias"] = np.zeros(SIZE)
    for norm in norms:
        weights[f"{norm}.LayerNorm.weight"] = np.ones(SIZE)
        weights[f"{norm}.LayerNorm.bias"] = np.zeros(SIZE)
    return {name: value.astype(np.float32) for name, value in weights.items()}
