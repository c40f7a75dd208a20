import string

from tests.extraction.learning.corpus import labelled


def make_tiny_encoder(folder, seed=0):
    """A BERT with random weights, which is enough to tell one word from another."""
    import torch
    from tokenizers import BertWordPieceTokenizer
    from transformers import BertConfig, BertModel

    from extraction.text import tokenize

    words = {
        token.of(each.text).lower()
        for each in labelled("en") + labelled("zh")
        for token in tokenize(each.text)
    }
    letters = [*string.ascii_lowercase, *(f"##{letter}" for letter in string.ascii_lowercase)]
    vocabulary = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *sorted(words)])
    torch.manual_seed(seed)
    sizes = {
        "hidden_size": 32,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "intermediate_size": 32,
    }
    BertModel(
        BertConfig(vocab_size=len(vocabulary), max_position_embeddings=128, **sizes)
    ).save_pretrained(folder)
    BertWordPieceTokenizer({word: at for at, word in enumerate(vocabulary)}).save(
        str(folder / "tokenizer.json")
    )
    return folder
