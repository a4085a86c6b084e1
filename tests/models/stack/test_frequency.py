from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from sayable.competition.training.corpora import to_corpus
from sayable.features.tokens import Tokens
from sayable.models.stack.frequency import Frequency

pairs = st.lists(
    st.tuples(st.sampled_from(["a", "b", "NA"]), st.sampled_from("abc"), st.just("PLAIN")),
    min_size=1,
)
WORDS = ["a", "b", "NA", "unseen"]


def commonest(rows, word):
    readings = Counter(spoken for written, spoken, _ in rows if written == word)
    return readings.most_common(1)[0][0] if readings else word


@given(pairs)
def test_a_token_gets_its_commonest_reading_or_stays(labelled_frame, rows):
    model = Frequency.fit(to_corpus(labelled_frame([rows])))
    assert model.predict(Tokens.of([WORDS])).tolist() == [commonest(rows, w) for w in WORDS]


@given(pairs, pairs)
def test_joined_counts_equal_the_counts_of_the_whole(labelled_frame, first, second):
    one, two, whole = (
        Frequency.fit(to_corpus(labelled_frame([rows]))) for rows in (first, second, first + second)
    )
    assert list(map(Frequency.join([one, two]).seen, WORDS)) == list(map(whole.seen, WORDS))


def test_counts_are_stored_whole(demo_train, tmp_path):
    model = Frequency.fit(to_corpus(demo_train))
    model.save(tmp_path)
    assert list(map(Frequency.load(tmp_path).seen, model.words)) == list(
        map(model.seen, model.words)
    )
