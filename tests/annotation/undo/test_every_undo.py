"""Any action that offers undo, followed by its undo, leaves every table as it was, history aside.

Each seed makes a project with a past of its own, and then tries every such action on it.
"""

import itertools
import random

import pytest

from annotation.projects.jobs import batching
from extraction.text import parse_brackets
from tests.annotation.cast import Api, import_suggested, jsonl, save, work
from tests.annotation.counts.story import csv
from tests.annotation.undo.tables import differences, every_table

NAMES = ["invoice", "ledger", "voucher", "permit", "parcel", "berth", "tariff", "roster"]
VERBS = ["add", "view", "delete", "print"]


class Story:
    def __init__(self, cast, seed):
        self.project = cast.project
        self.chance = random.Random(seed)
        self.numbers = itertools.count(1)
        self.experts = [Api(cast.expert, cast.project), Api(cast.colleague, cast.project)]
        self.developer = Api(cast.developer, cast.project)
        import_suggested(self.project, *(self.line(number) for number in range(14)))
        self.expert.ok("patch", "", double_share=30)
        self.developer.ok("post", "list", text=self.chance.choice(NAMES))
        self.developer.ok("post", "list/hand-in")
        self.expert.ok("post", "assignments", experts=["expert", "colleague"], q="view")
        self.import_baseline()
        for _save in range(8):
            self.label()
        for item in self.chance.sample(list(self.project.names.all()), 4):
            self.judge(item, "confirmed")
        self.expert.ok("post", "comments", requirement=self.row().pk, text="Which one?")

    @property
    def expert(self):
        return self.chance.choice(self.experts)

    def line(self, number):
        first, second = self.chance.sample(NAMES, 2)
        return f"At desk {number}, clerks {self.chance.choice(VERBS)} the [{first}] of a {second}."

    def row(self):
        return self.chance.choice(list(self.project.requirements.current()))

    def judge(self, item, verdict, **details):
        self.expert.ok("post", "review/verdicts", items=[item.pk], verdict=verdict, **details)

    def file(self, **conditions):
        return self.chance.choice(
            list(self.project.functions.files().counted().filter(**conditions))
        )

    def step(self, api, path, **body):
        step = api.ok("post", path, **body)
        return lambda: api.ok("post", f"steps/{step['id']}/undo")

    # Each action returns its undo.

    def label(self):
        expert = self.expert
        row = self.row()
        path = f"requirements/{row.pk}/annotation"
        before = expert.ok("get", path)
        line = row.text.replace("desk", "[desk]") if self.chance.random() < 0.5 else row.text
        # No save repeats an earlier one, which would itself be an undo.
        dismissed = [[0, next(self.numbers)]]
        saved = save(expert, row, line, done=self.chance.random() < 0.8, dismissed=dismissed)
        earlier = {name: before[name] for name in ("spans", "dismissed", "done", "blind")}
        return lambda: expert.ok("put", path, revision=saved["revision"], **earlier)

    def everywhere(self):
        action = self.chance.choice(["label", "reject"])
        edit = self.expert.ok("post", "occurrences", name=self.chance.choice(NAMES), action=action)
        return lambda: self.expert.ok("delete", f"occurrences/{edit['id']}")

    def new_version(self):
        texts = [row.text for row in self.project.requirements.current()]
        gone = self.chance.choice(NAMES)
        texts = [text for text in texts if gone not in text]
        texts = [text.replace("clerks view", "auditors view") for text in texts]
        texts.insert(0, parse_brackets(self.line(99)).text)
        document = self.project.documents.get().pk
        file = jsonl(texts, "second.jsonl")
        upload = self.expert.ok("post", "imports", file=file, document=document, at_once=True)
        return lambda: self.expert.ok("delete", f"imports/{upload['id']}")

    def new_document(self):
        text = f"Guards inspect the {self.chance.choice(NAMES)}."
        upload = self.expert.ok("post", "imports", text=text, at_once=True)
        return lambda: self.expert.ok("delete", f"imports/{upload['id']}")

    def take_out_of_scope(self):
        path = f"documents/{self.project.documents.get().pk}/scope"
        passage = self.row().passages.get().pk
        self.expert.ok("post", path, passage=passage, scope="out")
        return lambda: self.expert.ok("post", path, passage=passage, scope="in")

    def import_baseline(self):
        path = f"/applications/{self.project.application_id}/baseline"
        rows = [f"{name},ILF" for name in self.chance.sample(NAMES, 3)]
        sheet = self.experts[0].ok("post", path, file=csv("Name,Type", *rows))
        return lambda: self.experts[0].ok("delete", f"{path}/{sheet['id']}")

    def give_verdict(self):
        chosen = [self.file().pk]
        rejection = {"verdict": "rejected", "reason": "not-data", "note": "An actor."}
        return self.step(self.expert, "functions/verdicts", functions=chosen, **rejection)

    def merge(self):
        source = self.file()
        target = self.file(key__in=set(NAMES) - {source.key})
        return self.step(self.expert, "functions/merges", functions=[source.pk], into=target.pk)

    def rename(self):
        return self.step(self.expert, "functions/edits", functions=[self.file().pk], name="clerks")

    def decide(self):
        chosen = [self.file(decision="").pk]
        return self.step(
            self.developer, "functions/decisions", functions=chosen, decision="rejected"
        )

    def close(self):
        self.expert.ok("post", "review/closure")
        return lambda: self.expert.ok("delete", "review/closure")

    def get_ready_to_close(self):
        self.expert.ok("patch", "", double_share=0)
        for row in self.project.requirements.filter(state="disputed"):
            save(self.expert, row, row.text)
        work()
        self.expert.ok("post", "functions/verdicts", all_open="files", verdict="confirmed")

    def check(self, action):
        work()
        before = every_table()
        undo = action()
        work()
        undo()
        work()
        changed = differences(before, every_table())
        assert not changed, f"{action.__name__}:\n{changed}"


@pytest.mark.parametrize("seed", range(6))
def test_an_action_and_its_undo_leave_every_table_as_it_was(cast, seed, monkeypatch):
    story = Story(cast, seed)
    if seed % 2:  # As in a large project: by jobs, in many batches.
        monkeypatch.setattr(batching, "MOST_AT_ONCE", 0)
        monkeypatch.setattr(batching, "SMALLEST_BATCH", 3)
        monkeypatch.setattr(batching, "LARGEST_BATCH", 3)
    actions = [story.label] * 4 + [story.everywhere] * 3 + [story.take_out_of_scope]
    actions += [story.new_version, story.new_document, story.give_verdict, story.decide]
    actions += [story.import_baseline, story.merge, story.rename]
    story.chance.shuffle(actions)
    for action in actions:
        story.check(action)
    story.get_ready_to_close()
    story.check(story.close)
