import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from counting.draft.pairs import Pairs, group_alike


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 6), st.floats(0.01, 1)), min_size=1, max_size=12))
def test_sure_pairs_give_exactly_the_true_groups_each_led_by_its_strongest(candidates):
    truths, strengths = zip(*candidates, strict=True)
    pairs = Pairs([range(len(candidates))])
    groups = group_alike(strengths, pairs, pairs.equal(truths).astype(float))
    assert sorted(at for group in groups for at in group.members) == list(range(len(candidates)))
    assert len(groups) == len(set(truths))
    for group in groups:
        assert len({truths[at] for at in group.members}) == 1
        assert strengths[group.members[0]] == max(strengths[at] for at in group.members)


def test_a_weak_candidate_that_is_like_two_groups_does_not_join_them():
    pairs = Pairs([range(3)])
    same = np.where(pairs.second == 2, 0.9, 0.1)
    assert [group.members for group in group_alike([0.9, 0.8, 0.1], pairs, same)] == [[0, 2], [1]]


def test_pairs_grow_in_step_with_the_candidates():
    small, large = (len(Pairs([range(count)]).first) for count in (1000, 10_000))
    assert large < 10.2 * small


def test_overlap_is_by_the_beginnings_of_words():
    within, shared = Pairs([range(2)]).overlap(["register", "user registration"])
    assert (within.tolist(), shared.tolist()) == ([1], [0.5])
