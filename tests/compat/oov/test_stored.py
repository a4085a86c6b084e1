"""What a release stored opens unchanged, and gives the translations that it gave then.

Each folder holds an index, rankers cut down to a few trees, and the three best candidates that
its release gave for some terms.
"""

import json
import shutil
from pathlib import Path

import pytest

from sayable.errors import SayableError
from sayable.oov import Index, Passage, Translator, read_passages
from sayable.oov.chinese.script import fold
from sayable.oov.ranking.rankers import Rankers
from sayable.oov.terms import Term

FORMATS = sorted(Path(__file__).parent.glob("format-*"))


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def stored(request, tmp_path, monkeypatch):
    monkeypatch.setenv("SAYABLE_CACHE", str(tmp_path / "cache"))
    return shutil.copytree(request.param, tmp_path / "stored")


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def check_translations(stored, index, rankers):
    rows = [*map(json.loads, (stored / "translations.jsonl").read_text("utf-8").splitlines())]
    assert len(rows) > 100
    results = {term: rankers.extractor.search(Term.parse(term), index) for _, term, _ in rows}
    for name, term, scores in rows:
        frozen = {fold(text): score for text, score in scores.items()}
        assert dict(rankers.rank(results[term], name)[:3]) == pytest.approx(frozen, abs=1e-4)


def test_the_frozen_translations_hold_and_nothing_is_rewritten(stored):
    before, index = contents(stored), Index.load(stored / "index")
    check_translations(stored, index, Rankers.load(stored / "ranker"))
    best = Translator(index, model=stored / "ranker").translate("奥尔特云").translations[0]
    assert (best.text, best.snippets[0].source) == ("Oort cloud", "docs/examples/oov/science.md")
    assert contents(stored) == before


def test_they_hold_once_saved_in_the_newest_format(stored):
    Index.build(read_passages(stored / "index"), stored / "index")
    Rankers.load(stored / "ranker").save(stored / "ranker")
    check_translations(stored, Index.load(stored / "index"), Rankers.load(stored / "ranker"))


def test_a_file_of_the_users_in_an_index_is_not_lost(stored):
    notes = next((stored / "index").rglob("meta.json")).with_name("notes.txt")
    notes.write_text("mine")
    with pytest.raises(SayableError, match="which would be lost"):
        Index.build([Passage("队列")], stored / "index")
    assert notes.read_text() == "mine"


@pytest.mark.parametrize(("kind", "load"), [("index", Index.load), ("ranker", Rankers.load)])
def test_damage_to_what_cannot_be_rebuilt_is_reported(stored, kind, load):
    files = [path for path in (stored / kind).rglob("[!.]*") if path.is_file()]
    for path in [path for path in files if "engine" not in path.relative_to(stored).parts]:
        whole = path.read_bytes()
        path.write_bytes(whole[: len(whole) // 2])
        with pytest.raises(SayableError, match=f"The {kind} in .* is damaged"):
            load(stored / kind)
        path.write_bytes(whole)


def test_a_termbase_and_a_translation_memory_of_format_2_give_the_same_answers(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("SAYABLE_CACHE", str(tmp_path))
    folder = Path(__file__).with_name("format-2")
    translator = Translator(Index.load(folder / "termbase"), model=folder / "ranker")
    for term, frozen in map(json.loads, (folder / "termbase.jsonl").read_bytes().splitlines()):
        found = translator.translate(term).translations
        # Format 2's release also listed mined alternatives after a term's known pairs.
        expected = [each for each in frozen if each[1]] or frozen
        assert [[each.text, each.known, each.snippets[0].source] for each in found] == expected
