"""Runs one normalizer in a process of its own, for speech.py. It needs only the standard library.

Usage: python speech_worker.py SYSTEM < JOB.json
"""

import json
import sys
import tempfile
import time
from pathlib import Path

FIRST = "It cost $5 in 1990, for 161 at 3/4."  # Ambiguous, so that sayable asks its encoder.


def load(system: str, model: str | None):
    """Return the system's function for one sentence, and its function for many if it has one."""
    if system.startswith("sayable"):
        from sayable import Normalizer

        normalizer = Normalizer(model, style="kaggle" if "kaggle" in system else "natural")
        return normalizer, normalizer.batch
    if system == "nemo":
        from nemo_text_processing.text_normalization.normalize import Normalizer

        cache = str(Path(tempfile.gettempdir()) / "nemo-grammars")
        nemo = Normalizer(input_case="cased", lang="en", cache_dir=cache)
        return (lambda text: nemo.normalize(text, punct_post_process=True)), None
    if system == "wetext":
        from wetext import Normalizer

        return Normalizer(lang="en", operator="tn").normalize, None
    if system == "damga":
        from damga import TextNormalizer

        damga = TextNormalizer(lang="en")
        return damga.normalize, damga.normalize_batch
    if system == "normt2s":
        from normt2s import normalize

        return normalize, None
    if system == "pipecat":
        import asyncio

        from pipecat.utils.text.transforms.voice_formatter import VoiceFormatter

        # By default it leaves plain numbers to the engine. The comparison needs them in words.
        formatter = VoiceFormatter(expand_numbers=True)
        run = asyncio.new_event_loop().run_until_complete
        return (lambda text: run(formatter(text, "sentence"))), None
    import voxnorm

    return (lambda text: voxnorm.normalize(text, lang="en")), None


def main() -> None:
    job = json.load(sys.stdin)
    began = time.perf_counter()
    say, say_many = load(sys.argv[1], job["model"])
    say(FIRST)
    start = time.perf_counter() - began

    spoken, latencies = [], []
    began = time.perf_counter()
    if job["batch"] and say_many:
        spoken = say_many(job["sentences"])
    else:
        for sentence in job["sentences"]:
            called = time.perf_counter()
            try:
                spoken.append(say(sentence))
            except Exception:  # A peer that fails on a sentence leaves it as it is.
                if sys.argv[1].startswith("sayable"):
                    raise
                spoken.append(sentence)
            latencies.append(time.perf_counter() - called)
    seconds = time.perf_counter() - began
    status = Path("/proc/self/status").read_text()
    megabytes = int(status.split("VmHWM:")[1].split()[0]) / 1024
    figures = {"start": start, "seconds": seconds, "megabytes": megabytes}
    print(json.dumps({"spoken": spoken, "latencies": latencies, **figures}))


if __name__ == "__main__":
    main()
