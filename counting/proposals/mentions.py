"""What one requirement says about each data function that it names."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import mode

from counting.functions import Function
from extraction.operations import locate_operations
from extraction.records import Span, Suggestion
from extraction.text import data_stem, fold, name_key, split_sentences
from extraction.text.actions import is_denied, is_indirect, only_describes
from extraction.text.fields import listed_fields
from extraction.text.owners import owner_of


@dataclass(frozen=True, slots=True)
class Mention:
    """A name in a requirement, once for each verb that acts on it.

    The spans point into that requirement.
    """

    name: str
    verb: str  # as written; empty where none acts on the name
    sentence: str
    span: Span
    sentence_span: Span
    requirement: str = ""  # the caller's own key
    source: str = ""  # another system that the sentence says the data comes from
    fields: tuple[str, ...] = ()


def find_mentions(
    text: str, spans: Iterable[Span | Suggestion], requirement: str = ""
) -> list[Mention]:
    """Finds what a requirement says about each name in it.

    Mentions do not depend on the verb lists, so they last as long as the text and the spans do.
    """
    names = sorted({Span(span[0], span[1]) for span in spans})
    sentences, folded = split_sentences(text), fold(text)
    if not sentences:
        return []
    verbs = defaultdict(list)
    last_object: dict[Span, Span] = {}
    for verb, name, _ in locate_operations(text, names):
        earlier = last_object.get(verb)
        if earlier and verb.end <= earlier.start and is_indirect(folded, earlier, name):
            continue
        last_object[verb] = name
        if not is_denied(folded, verb) and not only_describes(folded, verb, name):
            verbs[name].append(verb.of(text))
    mentions = []
    for name in names:
        sentence = sentences[max(bisect_right(sentences, (name.start, len(text))) - 1, 0)]
        source = owner_of(text, name)
        fields = listed_fields(text, name.end)
        for written in verbs[name] or [""]:
            mentions.append(
                Mention(
                    name.of(text),
                    written,
                    sentence.of(text),
                    name,
                    sentence,
                    requirement,
                    source,
                    fields,
                )
            )
    return mentions


def by_data_function(
    mentions: Iterable[Mention], known: Iterable[Function] = ()
) -> dict[str, list[Mention]]:
    """Groups mentions under the `known` function that they mean, or their commonest spelling."""
    data = [function for function in known if function.kind.is_data]
    exact = {
        name_key(name): function.name for function in reversed(data) for name in function.names
    }
    alike = {
        data_stem(name): function.name for function in reversed(data) for name in function.names
    }
    groups: dict[tuple[str | None, str], list[Mention]] = defaultdict(list)
    for mention in mentions:
        stem = data_stem(mention.name)
        listed = exact.get(name_key(mention.name)) or alike.get(stem)
        groups[listed, "" if listed else stem].append(mention)
    return {listed or mode(m.name for m in group): group for (listed, _), group in groups.items()}
