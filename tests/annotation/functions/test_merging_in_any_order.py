"""After any merges and clearings, a row has just what it and the rows merged into it had."""

import random
from itertools import product

import pytest

from annotation.review.functions.models import Function, Use

ACTIONS = 30


def contents_of(function):
    function.refresh_from_db()
    return {*function.fields, *function.evidence.values_list("passage", "text")}


def stored_uses():
    uses = Use.objects.values_list("file__name", "transaction__name", "writes")
    return {(file, transaction): writes for file, transaction, writes in uses}


def fill_at_random(chance, files, transactions):
    for function in [*files, *transactions]:
        function.fields = chance.sample("abcde", 2)
        function.save()
    Use.objects.all().delete()
    for file, transaction in product(files, transactions):
        if chance.random() < 0.4:
            Use.objects.create(file=file, transaction=transaction, writes=chance.random() < 0.4)


def name_and_hosts(name, merged_into):
    """The row, the one that it was merged into, and so on."""
    while name:
        yield name
        name = merged_into.get(name)


def expected_contents(own_contents, merged_into):
    expected = {name: set() for name in own_contents}
    for name, contents in own_contents.items():
        for host in name_and_hosts(name, merged_into):
            expected[host] |= contents
    return expected


def expected_uses(own_uses, merged_into):
    expected = {}
    for (file, transaction), writes in own_uses.items():
        files = name_and_hosts(file, merged_into)
        transactions = name_and_hosts(transaction, merged_into)
        for ends in product(files, transactions):
            expected[ends] = writes or expected.get(ends, False)
    return expected


@pytest.mark.parametrize("seed", range(3))
def test_fields_evidence_and_uses_follow_the_merges_that_stand(shop, seed):
    chance = random.Random(seed)
    rows = list(Function.objects.all())
    files = [row for row in rows if row.is_file]
    transactions = [row for row in rows if not row.is_file]
    fill_at_random(chance, files, transactions)
    own_contents = {row.name: contents_of(row) for row in rows}
    own_uses = stored_uses()

    merged_into = {}
    for _ in range(ACTIONS):
        alike = chance.choice([files, transactions])
        standing = [row.name for row in alike if row.name not in merged_into]
        if len(standing) > 1 and chance.random() < 0.93 ** len(merged_into):
            source, target = chance.sample(standing, 2)
            shop.merge(source, target)
            merged_into[source] = target
        else:
            source = chance.choice(list(merged_into))
            shop.judge("", source)
            del merged_into[source]
        contents = {row.name: contents_of(row) for row in rows}
        assert contents == expected_contents(own_contents, merged_into)
        assert stored_uses() == expected_uses(own_uses, merged_into)
