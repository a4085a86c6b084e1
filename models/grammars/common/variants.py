"""Competing variants of a rule, for a value that the writer may not have meant."""

from collections.abc import Iterable

from sayable.models.grammars.common.grammar import LIKELY, Grammar, Rule


def variants(grammar: Grammar, name: str, rules: Iterable[Rule]) -> dict[Rule, Rule]:
    """Declare a variant of each rule, and map each rule to its variant.

    "2 400 g" may be one quantity or a count and a quantity. The first reading is offered under
    the variant `joined_letter` of the rule `letter`, so the ranker can weigh the join itself.
    A variant never excludes other readings, and it is taken only when it is more likely than not.

    Args:
        grammar: The grammar that has the rules.
        name: The prefix of the variants' names. All variants with one prefix share weights.
        rules: The rules that read the same form when its value is not in doubt.
    """
    return {
        rule: grammar.rule(
            f"{name}_{rule.name.partition('.')[2]}",
            threshold=LIKELY,
            shares=" ".join((name, *rule.shares)),
            split_from=rule,
            corpus=False,
        )
        for rule in rules
    }
