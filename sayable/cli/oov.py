"""Commands that translate terms."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from sayable.cli.output import AsJson, print_json, print_table, printable
from sayable.errors import SayableError

if TYPE_CHECKING:
    from sayable.oov import Result, Translation
    from sayable.oov.evaluation import Score
    from sayable.oov.retrieval.search import Search

app = typer.Typer(
    help="Translate English and Chinese terms that no dictionary has.", no_args_is_help=True
)

Indexes = Annotated[
    list[Path], Option("--index", metavar="DIR", help="An index to search. May be repeated.")
]
MinConfidence = Annotated[
    float, Option(min=0, max=1, help="Below this, a candidate is only a guess.")
]
Model = Annotated[
    Path | None, Option(metavar="DIR", help="Rankers from `oov train`, not the shipped ones.")
]
Table = Annotated[Path, Argument(metavar="TERMS", help="A table with english and chinese columns.")]

_MAX_FAILURES_IN_A_ROW = 3


@app.command("index")
def build_index(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Files or folders.")],
    index: Annotated[list[Path], Option(metavar="DIR", help="Where to store the index.")],
    as_json: AsJson = False,
) -> None:
    """Index documents, termbases (CSV, Excel, TBX) and translation memories (TMX)."""
    from sayable.oov import Index, read_passages

    if len(index) > 1:
        raise SayableError("An index is stored in one folder. Give --index once.")
    built = Index.build(read_passages(paths), index[0])
    passages, pairs = len(built) - built.count_entries(), sum(1 for _ in built.known_pairs())
    if as_json:
        print_json({"index": str(index[0]), "passages": passages, "known_pairs": pairs})
    else:
        known = f" and {pairs:,} known pairs" if pairs else ""
        print(f"Indexed {passages:,} passages{known} in {index[0]}")


@app.command()
def translate(
    terms: Annotated[list[str] | None, Argument(metavar="[TERM]...")] = None,
    file: Annotated[Path | None, Option("--terms", metavar="FILE", help="A term a line.")] = None,
    index: Annotated[
        list[Path] | None, Option(metavar="DIR", help="Search a local index. May be repeated.")
    ] = None,
    wiki: Annotated[str | None, Option(metavar="URL", help="Search a MediaWiki.")] = None,
    searxng: Annotated[str | None, Option(metavar="URL", help="Search through SearXNG.")] = None,
    contact: Annotated[str, Option(help="Your email address, to send with web requests.")] = "",
    top: Annotated[int, Option(min=1, help="Translations and guesses to show.")] = 5,
    snippets: Annotated[int, Option(help="Snippets to search for.")] = 200,
    min_confidence: MinConfidence = 0.5,
    ranker: Annotated[str, Option(help="Such as ranking-svm, svm or d-rank.")] = "lightgbm",
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """Rank the translations of each term, with the evidence."""
    from sayable.oov import Translator
    from sayable.oov.chinese.script import tidy
    from sayable.oov.retrieval.client import BusyError
    from sayable.oov.terms import TermError, read_terms
    from sayable.progress import log, track

    wanted = (terms or []) + (read_terms(file) if file else [])
    if not wanted:
        raise SayableError("There is nothing to translate. Give terms, or --terms FILE.")
    translator = Translator(
        _search(index, wiki, searxng, contact),
        model=model,
        ranker=ranker,
        snippets=snippets,
        min_confidence=min_confidence,
    )
    missed, in_a_row = 0, 0
    for term in track(wanted, "Translating"):
        try:
            result, in_a_row = translator.translate(tidy(term), top), 0
        except (BusyError, TermError) as error:
            missed, in_a_row = missed + 1, in_a_row + isinstance(error, BusyError)
            if len(wanted) == 1 or in_a_row == _MAX_FAILURES_IN_A_ROW:
                raise
            log.warning("Skipping %s. %s", printable(term[:50]), error)
            continue
        if as_json:
            print_json(asdict(result))
        else:
            _print_result(result)
    if missed:
        raise SayableError(
            f"Skipped {missed} of {len(wanted)} terms, for the reasons above. If the search was "
            "too busy, run the command again: the other replies are cached."
        )


@app.command()
def glossary(
    index: Indexes,
    out: Annotated[Path, Option(metavar="FILE", help="The .csv or .tbx file to write.")],
    documents: Annotated[
        list[Path] | None, Argument(metavar="[DOCUMENT]...", help="Files or folders.")
    ] = None,
    min_confidence: MinConfidence = 0.5,
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """Translate the terms of documents. With none, list every pair that the index glosses."""
    from sayable.oov import Index, Translator, make_glossary, read_passages, write_glossary
    from sayable.oov.glossary.export import check_writable

    check_writable(out)
    passages = list(read_passages(documents)) if documents else None
    if passages == []:
        raise SayableError("The documents hold no text. Name others.")
    translator = Translator(Index.load(*index), model=model, min_confidence=min_confidence)
    entries = make_glossary(translator, passages)
    write_glossary(entries, out)
    translated = sum(bool(entry.result.translations) for entry in entries)
    if as_json:
        print_json({"glossary": str(out), "terms": len(entries), "translated": translated})
    else:
        print(f"Found {len(entries):,} terms, translated {translated:,}, and wrote {out}")


@app.command()
def train(
    table: Table,
    index: Indexes,
    model: Annotated[Path, Option(metavar="DIR", help="Where to save the rankers.")],
    split: Annotated[
        list[str] | None, Option(help="The rows to use. May be repeated.  [default: train]")
    ] = None,
    accepted: Annotated[
        Path | None, Option(metavar="FILE", help="More right pairs, to calibrate confidences on.")
    ] = None,
) -> None:
    """Fit LightGBM, the SVM and the Ranking-SVM on known translations."""
    from sayable.oov import Index
    from sayable.oov.labels import AcceptedPairs, both_directions, read_entries
    from sayable.oov.ranking.rankers import KIND
    from sayable.oov.ranking.training import fit_rankers
    from sayable.runtime.storage import check_replaceable

    check_replaceable(model, KIND)
    entries = dict.fromkeys(e for name in split or ["train"] for e in read_entries(table, name))
    more = AcceptedPairs.read(accepted) if accepted else None
    fit_rankers(both_directions([*entries]), Index.load(*index), more).save(model)
    print(f"Saved the rankers in {model}")


@app.command()
def evaluate(
    table: Table,
    index: Indexes,
    model: Model = None,
    split: Annotated[str, Option(help="The rows to use, if the table has splits.")] = "dev",
    as_json: AsJson = False,
) -> None:
    """Score every ranker on known translations, by direction and category."""
    from sayable.oov import Index, evaluation
    from sayable.oov.labels import both_directions, read_entries
    from sayable.oov.ranking.rankers import Rankers

    terms = both_directions(read_entries(table, split), others=read_entries(table))
    scores = evaluation.evaluate(terms, Index.load(*index), Rankers.load(model))
    if as_json:
        print_json({"split": split, "scores": [asdict(score) for score in scores]})
    else:
        _print_scores(scores)


def _search(
    index: list[Path] | None, wiki: str | None, searxng: str | None, contact: str
) -> "Search":
    from sayable.oov import Index, MediaWiki, SearXNG, WebSettings

    match index or None, wiki, searxng:
        case list(folders), None, None:
            return Index.load(*folders)
        case None, str(url), None:
            return MediaWiki(url, WebSettings(contact))
        case None, None, str(url):
            return SearXNG(url, WebSettings(contact))
    raise SayableError("Name one place to search: --index DIR, --wiki URL or --searxng URL.")


def _print_result(result: "Result") -> None:
    term = result.term + (f" (as {result.found_as})" if result.found_as else "")
    if not result.translations:
        found = result.snippets_found
        why = f"no translation in {found} snippet{'s' * (found > 1)}" if found else "not found"
        print(f"{term}: {why}")
    for number, translation in enumerate(result.translations):
        print(printable(f"{'  or' if number else f'{term}:'} {_described(translation)}"))
        for evidence in translation.snippets[: 1 if number else None]:
            where = ", ".join(filter(None, [evidence.title, evidence.source]))
            print(printable(f"    {evidence.text}  [{where}]"))
    if result.guesses:
        print(printable(f"  guesses: {', '.join(map(_described, result.guesses))}"))


def _described(translation: "Translation") -> str:
    return f"{translation.text} ({', '.join([f'{translation.score:.2f}', *translation.notes])})"


def _print_scores(scores: Sequence["Score"]) -> None:
    from sayable.oov.evaluation import TOP

    header = ["Terms", "Ranker", "Count", *(f"Top-{n}" for n in TOP), "R-precision"]
    header += ["Declined", "Lost"]
    for direction in dict.fromkeys(score.direction for score in scores):
        rows = [
            [score.group, score.ranker, str(score.terms)]
            + [
                f"{x:.3f}"
                for x in (*score.top.values(), score.r_precision, score.declined, score.lost)
            ]
            for score in scores
            if score.direction is direction
        ]
        print_table(header, sorted(rows, key=lambda row: row[0]), title=direction, left=2)
