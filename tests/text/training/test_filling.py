import re
from random import Random

import pytest

from sayable.text.training.alignment import parse
from sayable.text.training.filling import own_templates, read_templates


@pytest.mark.parametrize(
    ("source", "fillings"),
    [
        ("<red|green> car", {"red car", "green car"}),
        ("{<a=1..2> <u=km:kilometer|km:kilometer>→<a> <u><a:s>}", {
            "{1 km→one kilometer}", "{2 km→two kilometers}",
        }),
        ("{<a=05>-<b=a+1..2>→<a:pairs> <b>}", {"{05-6→oh five six}", "{05-7→oh five seven}"}),
        ("{<a=1..2*1000:comma>→<a>}", {"{1,000→one thousand}", "{2,000→two thousand}"}),
        ("rank 21 := {<a=@:st>→<a:nth>}\n<rank>, <rank 2>", {"{21st→twenty first}, {2nd→second}"}),
        ("At {5 p.m.→five P M}.", {"At {5 p.m.→five P M}"}),
    ],
)  # fmt: skip
def test_fields(source, fillings, tmp_path):
    (tmp_path / "mine.txt").write_text(source, encoding="utf-8")
    [template] = read_templates(tmp_path / "mine.txt")
    assert {template.fill(Random(seed)) for seed in range(30)} == fillings


def test_every_template_of_the_project_fills_and_labels_all_its_digits():
    random = Random(0)
    for template in own_templates():
        text, labels = parse(template.fill(random))
        covered = {at for start, end, _ in labels for at in range(start, end)}
        assert {found.start() for found in re.finditer("[0-9{}]", text)} <= covered, template.text
