"""SDTR: four taggers pool a list of the project's names, and a fifth tags with its help."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple, Self

from pycrfsuite import ItemSequence

from extraction import steps
from extraction.parameters import SDTR_FEATURES
from extraction.progress import Progress, part, silent
from extraction.records import Record, Suggestion
from extraction.steps import reporting
from extraction.taggers import Setup, sdtr_features
from extraction.taggers.crfsuite import Crf, bootstrap
from extraction.text.tags import AS_BIO, tagged_runs, tags_from_spans
from extraction.text.words import Word, split_words_by_sentence

FIRST_PHASE = SDTR_FEATURES[:4]


class _DescribedSentence(NamedTuple):
    row: int
    """The position of its record."""
    project: str
    words: list[Word]
    tags: list[str] | None
    """None if its record is unlabelled."""
    features: dict[str, sdtr_features.Features]
    """By their kind."""

    def items(self, kinds: Iterable[str]) -> ItemSequence:
        """Gives its words' features of these kinds, as CRFsuite reads them."""
        by_word = [["bias"] for _word in self.words]
        for kind in kinds:
            for features, of_kind in zip(by_word, self.features[kind], strict=True):
                features += of_kind
        return ItemSequence(by_word)


@dataclass(frozen=True)
class SdtrTagger:
    name: ClassVar[str] = "sdtr"
    setup: Setup
    phases: Mapping[str, Crf] = field(default_factory=dict)
    similar: Mapping[str, Sequence[str]] = field(default_factory=dict)
    ideal_list: bool = False
    """For the paper's first experiment: the records' own labels make the list."""

    def fit(self, records: Sequence[Record], progress: Progress = silent) -> Self:
        sentences = self._parse(records, part(progress, 0, 0.1))
        similar = sdtr_features.similar_words([sentence.words for sentence in sentences])
        self._describe(sentences, records, similar, part(progress, 0.1, 0.15))
        labelled = [(sentence, sentence.tags) for sentence in sentences if sentence.tags]
        phases = {}
        if self._needs_first_phase:
            phases = self._fit_first_phase(labelled, part(progress, 0.15, 0.35))
        self._add_knowledge(sentences, phases, part(progress, 0.35, 0.4))
        second = bootstrap(
            [(sentence.items(self._kinds), tags) for sentence, tags in labelled],
            [sentence.items(self._kinds) for sentence in sentences if not sentence.tags],
            self.setup.parameters,
            part(progress, 0.4, 1),
        )
        return replace(self, phases={**phases, "second": second}, similar=similar)

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> list[list[Suggestion]]:
        return self.predict_records([Record(text) for text in texts], progress)

    def predict_records(
        self, records: Sequence[Record], progress: Progress = silent
    ) -> list[list[Suggestion]]:
        sentences = self._parse(records, part(progress, 0, 0.3))
        self._describe(sentences, records, self.similar, part(progress, 0.3, 0.5))
        self._add_knowledge(sentences, self.phases, part(progress, 0.5, 0.8))
        found: list[list[Suggestion]] = [[] for _ in records]
        for sentence in reporting(sentences, part(progress, 0.8, 1), steps.EXTRACTING):
            tokens = [word.span for word in sentence.words]
            found[sentence.row] += self.phases["second"].find(sentence.items(self._kinds), tokens)
        return found

    def save(self) -> dict[str, bytes]:
        files = {f"{phase}.crfsuite": crf.content for phase, crf in self.phases.items()}
        return files | {"similar.json": json.dumps(self.similar, sort_keys=True).encode()}

    def load(self, files: Mapping[str, bytes]) -> Self:
        phases = {}
        for name, content in files.items():
            if name.endswith(".crfsuite"):
                phases[name.removesuffix(".crfsuite")] = Crf(content)
        return replace(self, phases=phases, similar=json.loads(files["similar.json"]))

    @property
    def _kinds(self) -> list[str]:
        return self.setup.parameters.features.split(",")

    @property
    def _needs_first_phase(self) -> bool:
        return "knowledge" in self._kinds and not self.ideal_list

    def _fit_first_phase(
        self, labelled: Sequence[tuple[_DescribedSentence, list[str]]], progress: Progress
    ) -> dict[str, Crf]:
        """Fits a CRF on each kind of feature alone."""
        phases = {}
        for done, kind in enumerate(FIRST_PHASE):
            share = part(progress, done / len(FIRST_PHASE), (done + 1) / len(FIRST_PHASE))
            seeds = ((sentence.items([kind]), tags) for sentence, tags in labelled)
            phases[kind] = Crf.fit(seeds, self.setup.parameters, share)
        return phases

    def _parse(self, records: Sequence[Record], progress: Progress) -> list[_DescribedSentence]:
        sentences = []
        language = self.setup.language
        for row, record in enumerate(reporting(records, progress, steps.READING)):
            for words in split_words_by_sentence(record.text, language, self.setup.words):
                tags = None
                if record.spans is not None:
                    bioes = tags_from_spans([word.span for word in words], record.spans)
                    tags = [tag.translate(AS_BIO) for tag in bioes]
                sentences.append(_DescribedSentence(row, record.project, words, tags, {}))
        return sentences

    def _describe(
        self,
        sentences: list[_DescribedSentence],
        records: Sequence[Record],
        similar: Mapping[str, Sequence[str]],
        progress: Progress,
    ) -> None:
        """Gives every sentence its features of the first phase's four kinds."""
        projects = defaultdict(list)
        for sentence in sentences:
            projects[sentence.project].append(sentence.words)
        contexts = {project: sdtr_features.Bm25(projects[project]) for project in projects}
        for sentence in reporting(sentences, progress, steps.READING):
            text = records[sentence.row].text
            sentence.features.update(
                style=sdtr_features.style(sentence.words, text, self.setup.language),
                structure=sdtr_features.structure(sentence.words),
                context=contexts[sentence.project](sentence.words),
                semantics=sdtr_features.semantics(sentence.words, similar),
            )

    def _add_knowledge(
        self, sentences: list[_DescribedSentence], phases: Mapping[str, Crf], progress: Progress
    ) -> None:
        """Pools each project's list of names, and gives every sentence its matches in it."""
        names: dict[str, set[tuple[str, ...]]] = {sentence.project: set() for sentence in sentences}
        for sentence in reporting(sentences, progress, steps.READING):
            for tags in self._first_taggings(sentence, phases):
                for first, last in tagged_runs(tags):
                    name = tuple(word.text for word in sentence.words[first : last + 1])
                    names[sentence.project].add(name)
        lists = {project: sdtr_features.Knowledge(names[project]) for project in names}
        for sentence in sentences:
            sentence.features["knowledge"] = lists[sentence.project](sentence.words)

    def _first_taggings(
        self, sentence: _DescribedSentence, phases: Mapping[str, Crf]
    ) -> Iterator[list[str]]:
        """Yields the tags that put names on the list: each first-phase CRF's, or the labels'."""
        if self.ideal_list:
            yield sentence.tags or []
            return
        for kind in FIRST_PHASE:
            if kind in phases:
                tags, _chance = phases[kind].tag(sentence.items([kind]))
                yield tags
