from sayable.models.stack.candidates import Rules, sharing_candidates


def test_fits_share_candidates_only_in_the_block_and_for_the_same_rules():
    rules = Rules.current()
    fewer = Rules({rule: name for rule, name in rules.classes.items() if name != "DATE"})
    with sharing_candidates():
        first = rules.cached().candidates("1984")
        assert Rules.current().cached().candidates("1984") is first
        assert len(fewer.cached().candidates("1984")) == len(first) - 1
    assert rules.cached().candidates("1984") is not first
