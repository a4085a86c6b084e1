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
    from sayable.oov import Result
    from sayable.oov.evaluation import Score
    from sayable.oov.search import Search

app = typer.Typer(
    help="Translate English and Chinese terms that no dictionary has.", no_args_is_help=True
)

IndexFolder = Annotated[Path, Option("--index", metavar="DIR", help="The index's folder.")]
Model = Annotated[
    Path | None, Option(metavar="DIR", help="Rankers from `oov train`, not the shipped ones.")
]
Table = Annotated[Path, Argument(metavar="TERMS", help="A table with english and chinese columns.")]
Split = Annotated[str, Option(help="The rows to use, if the table has a split column.")]


@app.command("index")
def build_index(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Files or folders.")],
    index: IndexFolder,
    as_json: AsJson = False,
) -> None:
    """Index text, Markdown, HTML or JSON Lines files, gzipped or not."""
    from sayable.oov import Index, read_passages

    passages = len(Index.build(read_passages(paths), index))
    if as_json:
        print_json({"index": str(index), "passages": passages})
    else:
        print(f"Indexed {passages:,} passages in {index}")


@app.command()
def translate(
    terms: Annotated[list[str] | None, Argument(metavar="[TERM]...")] = None,
    file: Annotated[Path | None, Option("--terms", metavar="FILE", help="A term a line.")] = None,
    index: Annotated[Path | None, Option(metavar="DIR", help="Search a local index.")] = None,
    wiki: Annotated[str | None, Option(metavar="URL", help="Search a MediaWiki.")] = None,
    searxng: Annotated[str | None, Option(metavar="URL", help="Search through SearXNG.")] = None,
    contact: Annotated[str, Option(help="Your email address, to send with web requests.")] = "",
    top: Annotated[int, Option(min=1, help="Translations to show.")] = 5,
    snippets: Annotated[int, Option(help="Snippets to search for.")] = 200,
    min_confidence: Annotated[
        float | None, Option(min=0, max=1, help="Decline a term below this.  [default: 0.05]")
    ] = None,
    ranker: Annotated[str, Option(help="Such as ranking-svm, svm or d-rank.")] = "lightgbm",
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """Rank the translations of each term, with the evidence."""
    from sayable.oov import Translator
    from sayable.oov.search import Term
    from sayable.oov.terms import read_terms
    from sayable.oov.translator import MIN_CONFIDENCE
    from sayable.progress import track

    wanted = [Term.parse(term).text for term in terms or []] + (read_terms(file) if file else [])
    if not wanted:
        raise SayableError("There is nothing to translate. Give terms, or --terms FILE.")
    translator = Translator(
        _search(index, wiki, searxng, contact),
        model=model,
        ranker=ranker,
        snippets=snippets,
        min_confidence=MIN_CONFIDENCE if min_confidence is None else min_confidence,
    )
    for term in track(wanted, "Translating"):
        result = translator.translate(term, top)
        if as_json:
            print_json(asdict(result))
        else:
            _print_result(result)


@app.command()
def train(
    table: Table,
    index: IndexFolder,
    model: Annotated[Path, Option(metavar="DIR", help="Where to save the rankers.")],
    split: Split = "train",
) -> None:
    """Fit LightGBM, the SVM and the Ranking-SVM on known translations."""
    from sayable.oov import Index
    from sayable.oov.rankers import KIND, Rankers
    from sayable.oov.terms import ask, read_entries
    from sayable.storage import check_replaceable

    check_replaceable(model, KIND)
    Rankers.fit(ask(read_entries(table, split)), Index.load(index)).save(model)
    print(f"Saved the rankers in {model}")


@app.command()
def evaluate(
    table: Table,
    index: IndexFolder,
    model: Model = None,
    split: Split = "dev",
    as_json: AsJson = False,
) -> None:
    """Score every ranker on known translations, by direction and category."""
    from sayable.oov import Index, evaluation
    from sayable.oov.rankers import Rankers
    from sayable.oov.terms import ask, read_entries

    questions = ask(read_entries(table, split), others=read_entries(table))
    scores = evaluation.evaluate(questions, Index.load(index), Rankers.load(model))
    if as_json:
        print_json({"split": split, "scores": [asdict(score) for score in scores]})
    else:
        _print_scores(scores)


def _search(index: Path | None, wiki: str | None, searxng: str | None, contact: str) -> "Search":
    from sayable.oov import Index, MediaWiki, SearXNG, WebSettings

    match index, wiki, searxng:
        case Path() as folder, None, None:
            return Index.load(folder)
        case None, str(url), None:
            return MediaWiki(url, WebSettings(contact))
        case None, None, str(url):
            return SearXNG(url, WebSettings(contact))
    raise SayableError("Name one place to search: --index DIR, --wiki URL or --searxng URL.")


def _print_result(result: "Result") -> None:
    if not result.translations:
        found = result.snippets_found
        why = f"no good candidate in {found} snippet{'s' * (found > 1)}" if found else "not found"
        print(f"{result.term}: {why}")
        return
    best, *others = result.translations
    print(f"{result.term}: {best.text} ({best.score:.2f})")
    for snippet in best.snippets:
        print(printable(f"    {snippet.text}  [{snippet.source}]"))
    if others := [other for other in others if f"{other.score:.2f}" != "0.00"]:
        print("  or", ", ".join(f"{other.text} ({other.score:.2f})" for other in others))


def _print_scores(scores: Sequence["Score"]) -> None:
    from sayable.oov.evaluation import TOP

    header = ["Terms", "Ranker", "Count", *(f"Top-{n}" for n in TOP), "R-precision", "Declined"]
    for direction in dict.fromkeys(score.direction for score in scores):
        rows = [
            [score.group, score.ranker, str(score.terms)]
            + [f"{x:.3f}" for x in (*score.top.values(), score.r_precision, score.declined)]
            for score in scores
            if score.direction is direction
        ]
        print_table(header, sorted(rows, key=lambda row: row[0]), title=direction, left=2)
