import gzip

import pytest

from sayable import SayableError
from sayable.text.lexicon import read_lexicon

CLEAN = 'SQL\tsequel\n1,000\ta grand\n5"\tfive inch\n'
SAVED = {
    "clean.tsv": CLEAN.encode(),
    "windows.tsv": CLEAN.replace("\n", "\t\r\n\r\n").encode("utf-8-sig"),
    "packed.tsv.gz": gzip.compress(CLEAN.encode()),
    "quoted.tsv": b'SQL\tsequel\n"1,000"\ta grand\n"5"""\tfive inch\n',
    "commas.csv": b'SQL,sequel\n"1,000",a grand\n"5""",five inch\n',
    "semicolons.csv": b'SQL;sequel\n1,000;a grand\n;\n"5""";five inch\n',
    "header.tsv": b"Written\tSpoken\n" + CLEAN.encode(),
    "sheet.csv": b'Our words;;\n;spoken;written\n0;sequel;SQL\n1;a grand;1,000\n2;five inch;5"\n',
    "words.csv": b'word,pronunciation\nSQL,sequel\n"1,000",a grand\n"5""",five inch\n',
    "terms.tsv": b'Say as\tTerms\nsequel\tSQL\na grand\t1,000\nfive inch\t5"\n',
    "repeated.tsv": 2 * CLEAN.encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_lexicon_reads_the_same_however_it_was_saved(tmp_path, name):
    (tmp_path / name).write_bytes(SAVED[name])
    assert read_lexicon(tmp_path / name) == {"SQL": "sequel", "1,000": "a grand", '5"': "five inch"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a\tb\nc d\n", "line 2: the row is broken .* written, spoken"),
        (b"a\tb\tc\n", "line 1: the row is broken"),
        (b"written,spoken,note\n1,000,a grand,\n", "line 2: the row is broken"),
        (b"a\tb\nc\t\n", "line 2: a cell is empty"),
        (b"a\tb\nc\td\na\te\n", "line 3: 'a' has another reading on line 1"),
        (b"a\tb\nwritten\tspoken\n", "line 1: a row stands above the header"),
        (b"1,000;a grand\n", "does not show what separates"),
        (b"\n", "has no entries"),
        (b"SQL sequel\n", "does not show what separates"),
        ("a\tb".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_faulty_lexicon_is_refused(tmp_path, content, message):
    (tmp_path / "lexicon.tsv").write_bytes(content)
    with pytest.raises(SayableError, match=message):
        read_lexicon(tmp_path / "lexicon.tsv")
