"""Release 0.2's rules for names and verbs. `words.json` has its lexicons."""

import json
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

WORDS = json.loads(Path(__file__).with_name("words.json").read_text(encoding="utf-8"))
PATTERNS = {name: re.compile(pattern) for name, pattern in WORDS["patterns"].items()}
PLURALS = {re.compile(plural): ending for plural, ending in WORDS["plurals"].items()}
LOOK_ALIKES = str.maketrans(*WORDS["look_alikes"])
HAN = "[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f]"
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
SPACE_BESIDE_HAN = re.compile(f"(?<={HAN}) | (?={HAN})")

MAINTAINING = ("add", "change", "delete", "query")
KINDS = {
    **dict.fromkeys(["add", "change", "delete", "import", "process"], "EI"),
    **dict.fromkeys(["query", "output", "log-in"], "EQ"),
    "calculate": "EO",
}
REMEMBERED = 100_000


def plain(character: str) -> str:
    if unicodedata.category(character) in ("Cc", "Cs") and not character.isspace():
        return " "
    normal = unicodedata.normalize("NFKC", character)
    return (normal if len(normal) == 1 else character).translate(LOOK_ALIKES)


@cache
def folded(character: str) -> str:
    return plain(plain(character).lower()[0]).lower()


def fold(text: str) -> str:
    return "".join(map(folded, text))


@lru_cache(REMEMBERED)
def name_key(name: str) -> str:
    return SPACE_BESIDE_HAN.sub("", " ".join(INVISIBLE.sub("", fold(name)).split()))


def name_stem(name: str) -> str:
    stem = name_key(name)
    while (shorter := PATTERNS["closing"].sub("", stem)) != stem:
        stem = shorter
    for plural, ending in PLURALS.items():
        stem = plural.sub(ending, stem)
    return stem


@lru_cache(REMEMBERED)
def data_stem(name: str) -> str:
    return name_stem(PATTERNS["upkeep"].sub("", name_stem(name)))


def base_forms(word: str) -> list[str]:
    forms = [word, WORDS["irregular_forms"].get(word, word)]
    for ending, replacement in WORDS["verb_endings"]:
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 1:
            forms.append(stem + replacement)
            if ending in ("ed", "ing") and stem[-1] == stem[-2]:
                forms.append(stem[:-1])
    return forms


def standard_verbs(language: str, action: str) -> list[str]:
    return [verb.replace("_", " ") for verb in WORDS["verbs"][language][action].split()]


def step_key(verb: str, action: str) -> str:
    """Adding and creating are one step, while approving and rejecting are two."""
    return verb if action in ("import", "process", "output", "none") else action


class Phrase(NamedTuple):
    verb: str
    action: str
    data: str


class Verbs:
    """The action of each verb: the standard lists, with an application's own meanings."""

    def __init__(self, meanings: Iterable[tuple[str, str]] = ()) -> None:
        self.actions: dict[str, str] = {}
        self.languages: dict[str, str] = {}
        for language, lists in WORDS["verbs"].items():
            for action in lists:
                for verb in standard_verbs(language, action):
                    self.actions[verb] = action
                    self.languages[verb] = language
        self.actions.update(meanings)
        chinese = [verb for verb in self.actions if self.language_of(verb) == "zh"]
        choices = "|".join(map(re.escape, sorted(chinese, key=len, reverse=True)))
        self.unspaced = re.compile(f"(?:{choices})(?!{PATTERNS['title'].pattern})")
        self.listed = lru_cache(REMEMBERED)(self.find_listed)
        self.phrase = lru_cache(REMEMBERED)(self.read_phrase)

    def language_of(self, verb: str) -> str:
        if verb in self.languages:
            return self.languages[verb]
        characters = len(re.findall(HAN, verb))
        return "zh" if characters >= max(len(re.findall("[a-z]{2,}", verb)), 1) else "en"

    def find_listed(self, written: str) -> str:
        """The form in the lists: "cancel" for "Cancelled". Empty if they have none."""
        first, space, particle = name_key(written).partition(" ")
        forms = base_forms(first)
        whole = [form + space + particle for form in forms]
        return next((form for form in [*whole, *forms] if form in self.actions), "")

    def action(self, written: str) -> str:
        return self.actions.get(self.listed(written), "none")

    def read_phrase(self, name: str) -> Phrase:
        """Splits a transaction's name into its verb and its data."""
        key = name_key(name)
        words = key.split(" ")
        first = [(" ".join(words[:size]), " ".join(words[size:])) for size in (2, 1)]
        last = [(words[-1], " ".join(words[:-1]))]
        for match in self.unspaced.finditer(key):
            if match.start() == 0:
                first.append((match[0], key[match.end() :]))
            elif match.end() == len(key):
                last.append((match[0], key[: match.start()]))
        last = [(verb, rest) for verb, rest in last if verb not in WORDS["noun_like"]]
        openers = [verb for verb, _rest in first if verb not in WORDS["noun_like"]]
        opens = key.isascii() or any(self.actions.get(verb) in MAINTAINING for verb in openers)
        readings = first + last if opens else last + first
        for verb, rest in readings:
            if verb in self.actions:
                data = name_stem(PATTERNS["articles"].sub("", rest))
                return Phrase(verb, self.actions[verb], data)
        return Phrase("", "none", name_stem(key))


STANDARD_VERBS = Verbs()


def transaction_key(name: str) -> tuple[str, str]:
    """Its step and its data, which are equal for two names of one transaction."""
    verb, action, data = STANDARD_VERBS.phrase(name)
    step = action if action in ("add", "change", "delete", "maintain") else verb
    return step, data
