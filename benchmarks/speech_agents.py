"""Runs the recipes of docs/voice-agents.md inside LiveKit Agents and pipecat.

Usage: python benchmarks/speech_agents.py ANSWERS.jsonl.gz

It needs the packages livekit-agents and pipecat-ai, and no service. Each answer is cut into tokens
and goes through the framework to a TTS service that records its text. That text must equal the
reading of the whole answer, word for word.
"""

import argparse
import asyncio
import re
from itertools import zip_longest
from pathlib import Path

from livekit.agents import Agent, tts
from livekit.agents.voice import io
from loguru import logger
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.services.settings import TTSSettings
from pipecat.services.tts_service import TextAggregationMode, TTSService
from pipecat.tests.utils import SleepFrame, run_test
from speech_answers import TOKEN, read_answers

PAGE = Path(__file__).parents[1] / "docs/voice-agents.md"
WORD = re.compile(r"[!-~]+|\S")  # Chinese has no spaces, so each character counts as a word.
RATE = 16_000
SILENCE = bytes(320)


def recipe(heading: str) -> dict:
    """Run the code below a heading of the page, and return its names."""
    code = re.search(rf"## {heading}\n+```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1]
    exec(code, names := {"__name__": heading})
    return names


class PipecatRecorder(TTSService):
    def __init__(self, mode: TextAggregationMode) -> None:
        settings = TTSSettings(model=None, voice=None, language=None)
        super().__init__(
            text_aggregation_mode=mode,
            sample_rate=RATE,
            push_start_frame=True,
            push_stop_frames=True,
            settings=settings,
        )
        self.turns: list[list[str]] = []

    async def process_frame(self, frame, direction) -> None:
        if isinstance(frame, frames.LLMFullResponseStartFrame):
            self.turns.append([])
        await super().process_frame(frame, direction)

    async def run_tts(self, text: str, context_id: str):
        self.turns[-1].append(text)
        yield frames.TTSAudioRawFrame(SILENCE, RATE, 1, context_id=context_id)


async def through_pipecat(answers: list[str], mode: TextAggregationMode) -> list[str]:
    # An answer that is interrupted inside a code block must not silence the next one.
    sent = [frames.LLMFullResponseStartFrame(), frames.LLMTextFrame("```\ncode\n")]
    sent += SleepFrame(), frames.InterruptionFrame(), SleepFrame()
    for answer in answers:
        sent.append(frames.LLMFullResponseStartFrame())
        sent += map(frames.LLMTextFrame, TOKEN.findall(answer))
        sent.append(frames.LLMFullResponseEndFrame())
    recorder = PipecatRecorder(mode)
    pipeline = Pipeline([recipe("pipecat")["Sayable"](), recorder])
    await run_test(pipeline, frames_to_send=sent, start_timeout=60)
    # In token mode the service joins the pieces itself, so they must bring their own spaces.
    return [("" if mode is TextAggregationMode.TOKEN else " ").join(t) for t in recorder.turns[1:]]


class LiveKitRecorder(tts.TTS):
    def __init__(self) -> None:
        super().__init__(
            capabilities=tts.TTSCapabilities(streaming=False), sample_rate=RATE, num_channels=1
        )
        self.sentences: list[str] = []

    def synthesize(self, text: str, *, conn_options) -> tts.ChunkedStream:
        self.sentences.append(text)
        return Silence(tts=self, input_text=text, conn_options=conn_options)


class Silence(tts.ChunkedStream):
    async def _run(self, output_emitter) -> None:
        output_emitter.initialize(
            request_id="0", sample_rate=RATE, num_channels=1, mime_type="audio/pcm"
        )
        output_emitter.push(SILENCE)


class Speaker(io.AudioOutput):
    """Plays everything at once."""

    def __init__(self) -> None:
        super().__init__(label="speaker", capabilities=io.AudioOutputCapabilities(pause=False))
        self._is_playing = False

    async def capture_frame(self, frame) -> None:
        await super().capture_frame(frame)
        self._is_playing = True

    def flush(self) -> None:
        super().flush()
        if self._is_playing:
            self._is_playing = False
            self.on_playback_finished(playback_position=0.01, interrupted=False)

    def clear_buffer(self) -> None:
        self.flush()


async def through_livekit(answers: list[str]) -> list[str]:
    async def tokens(answer: str):
        for token in TOKEN.findall(answer):
            yield token

    recorder, spoken = LiveKitRecorder(), []
    make_session = recipe("LiveKit Agents")["make_session"]
    session = make_session(tts=recorder, vad=None, turn_handling={"turn_detection": "manual"})
    session.output.audio = Speaker()
    await session.start(Agent(instructions=""), record=False)
    for answer in answers:
        await session.say(tokens(answer), add_to_chat_ctx=False)
        spoken.append(" ".join(recorder.sentences))
        recorder.sentences.clear()
    await session.aclose()
    return spoken


def main() -> None:
    runs = {
        "livekit": through_livekit,
        "pipecat": lambda answers: through_pipecat(answers, TextAggregationMode.SENTENCE),
        "pipecat-tokens": lambda answers: through_pipecat(answers, TextAggregationMode.TOKEN),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path, help='JSON Lines with a field "text"')
    parser.add_argument("--first", type=int, help="use only this many answers")
    parser.add_argument("--only", nargs="+", choices=runs, default=list(runs))
    arguments = parser.parse_args()
    logger.remove()
    answers = read_answers(arguments.answers)[: arguments.first]
    expected = recipe("pipecat")["say"].batch(answers)
    failed = False
    for name in arguments.only:
        spoken = asyncio.run(runs[name](answers))
        pairs = enumerate(zip(expected, spoken, strict=True))
        wrong = [n for n, (whole, said) in pairs if WORD.findall(whole) != WORD.findall(said)]
        print(f"{name}: {len(answers) - len(wrong)} of {len(answers)} equal", *wrong, flush=True)
        for n in wrong[:20]:
            words = zip_longest(WORD.findall(expected[n]), WORD.findall(spoken[n]))
            print(f"  {n}:", *next(pair for pair in words if pair[0] != pair[1]), sep="  ")
        failed |= bool(wrong)
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
