"""Varied rows in both languages, made by joining sentences of the starter corpus."""

import json
import random
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from extraction.messages import InputError
from extraction.records import Record
from extraction.starter import starter_corpus
from extraction.starter.models import specification_records

SPANS_PER_ROW = 3
UNLABELLED_EVERY = 10
SENTENCES_PER_ROW = 3
UNLIKELY_WORDS = """
    zygote 鹦鹉 waterfall 望远镜 tortoise 珊瑚礁 candle 彩虹 orchestra 瀑布 relentless 天文观测
    meadow 骆驼 interstellar 火山喷发 pebble 蝴蝶 lighthouse 交响乐
"""


def labelled_sentences(language: str) -> list[Record]:
    return [record for record in starter_corpus(language) if record.spans]


def write_rows(path: Path, count: int, *, seed: int = 0) -> list[str]:
    """Returns words to search for, as common or as rare as the names that they are."""
    chance = random.Random(seed)
    corpora = [labelled_sentences("zh"), labelled_sentences("en")]
    names = []
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            text = f"{seed}.{number}"
            label: list[list[int | str]] = []
            while len(label) < SPANS_PER_ROW:
                record = chance.choice(corpora[number // UNLABELLED_EVERY % 2])
                offset = len(text) + 1
                label += [[offset + start, offset + end, "DF"] for start, end in record.spans or ()]
                text += " " + record.text
            row = (
                {"text": text} if number % UNLABELLED_EVERY == 0 else {"text": text, "label": label}
            )
            print(json.dumps(row, ensure_ascii=False), file=file)
            names.append(chance.choice(record.names))
    return chance.choices(names, k=1000)


def absent_words() -> Iterator[str]:
    """Gives ordinary words of both languages that no row has, round and round."""
    corpora = [*starter_corpus("zh"), *starter_corpus("en")]
    all_text = " ".join(record.text for record in corpora).lower()
    return cycle(word for word in UNLIKELY_WORDS.split() if word not in all_text)


def write_distinct_rows(path: Path, language: str, size: int) -> None:
    """Writes `size` bytes of the specifications' whole sentences, none of them twice."""
    texts = [record.text for record in specification_records(language)]
    texts += [record.text for record in starter_corpus(language)]
    sentences = [text for text in dict.fromkeys(texts) if text.endswith((".", "。"))]
    with path.open("w", encoding="utf-8") as file:
        for start in range(0, len(sentences), SENTENCES_PER_ROW):
            text = " ".join(sentences[start : start + SENTENCES_PER_ROW])
            print(json.dumps({"text": text}, ensure_ascii=False), file=file)
            size -= len(text.encode())
            if size <= 0:
                return
    raise InputError("The starter corpus has too few sentences for so many pages.")
