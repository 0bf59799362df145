from hypothesis import given, settings
from hypothesis import strategies as st

from tactful.runtimes.prefix_tree import PrefixTree

SEQUENCES = st.lists(st.lists(st.integers(0, 2), min_size=1, max_size=4), min_size=1, max_size=3)


@settings(deadline=None)
@given(st.lists(st.tuples(SEQUENCES, st.booleans(), st.integers(0, 4)), max_size=20))
def test_a_computed_cell_always_holds_its_own_prefix(calls):
    tree, contents = PrefixTree(12), {}
    for sequences, adapted, cancelled_at in calls:
        wanted = {}
        for tokens, path in zip(sequences, tree.place(sequences, adapted), strict=True):
            for length, cell in enumerate(path, 1):
                prefix = (adapted, tokens[:length])
                assert wanted.setdefault(cell, prefix) == prefix
                assert 0 <= cell < tree.capacity
                assert cell not in tree.computed or contents[cell] == prefix
                if length <= cancelled_at:
                    contents[cell] = prefix
                    tree.computed.add(cell)


def test_sequences_share_the_cells_of_their_common_start():
    assert PrefixTree(8).place([[5, 6, 7], [5, 6, 8]], False) == [[0, 1, 2], [0, 1, 3]]


def test_the_end_of_the_oldest_sequence_is_forgotten_first():
    tree = PrefixTree(5)
    tree.place([[1, 2, 3]], False)
    tree.place([[4, 5]], False)
    assert tree.place([[6, 7]], False) == [[2, 1]]
