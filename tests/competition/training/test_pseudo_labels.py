import pandas as pd

from sayable import competition
from sayable.competition.training.training import PseudoLabels


def test_one_unsure_token_drops_its_sentence(labelled_frame):
    frame = labelled_frame([["a", "b"], ["c", "d"]]).assign(confidence=[1, 0.9, 1, 0.995])
    assert PseudoLabels.of([frame]).confident(0.99).tokens.words == ["c", "d"]


def test_the_final_model_learns_from_them(demo_train, trees_only, labelled_frame):
    frame = labelled_frame([[("Zq", "zulu", "PLAIN")], [("Xq", "x ray", "PLAIN")]])
    model = competition.train(demo_train, frame.assign(confidence=[1, 0.5]), trees_only)
    seen = model.generator.frequency.seen
    assert ([entry.spoken for entry in seen("Zq")], seen("Xq")) == (["zulu"], [])


def test_a_fold_learns_from_their_text_but_never_from_the_given_labels(
    demo_train, demo_unseen, trees_only, tmp_path, monkeypatch
):
    def validate(name, *extra):
        monkeypatch.setenv("SAYABLE_CACHE", str(tmp_path / name))
        return competition.validate(demo_train, extra, trees_only, folds=3, only_fold=0)

    given = demo_unseen.assign(confidence=1.0)
    honest, spoiled = validate("a", given), validate("b", given.assign(after="nonsense"))
    pd.testing.assert_frame_equal(honest, spoiled)
    assert not honest["confidence"].equals(validate("c")["confidence"])
