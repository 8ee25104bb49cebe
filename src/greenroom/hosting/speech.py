"""Speech to text with faster-whisper, on this machine. Recordings are not kept."""

from __future__ import annotations

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from greenroom.character import Character
from greenroom.errors import GreenroomError, needing
from greenroom.hosting.refusals import Refusal, TooFast, TooLarge

MAX_SECONDS = 60
MAX_WAITING = 64
_RATE = 16_000
# FFmpeg also reads playlists, which would let an upload name other files and addresses.
_FORMATS = {
    "format_whitelist": "wav,matroska,webm,ogg,mov,mp4,mp3,flac",
    "protocol_whitelist": "none",
}


class Recogniser:
    """`model` is a faster-whisper model's name, such as base.en, or its folder."""

    def __init__(self, model: str) -> None:
        with needing("speech", "Speech"):
            from faster_whisper import WhisperModel
        try:
            self._model = WhisperModel(model, device="cpu", compute_type="int8")
        except Exception as error:  # The hub and CTranslate2 have no class in common.
            cause = str(error).partition("\n")[0]
            raise GreenroomError(
                f"The speech model '{model}' cannot be loaded ({cause}). "
                "Give a name such as base.en, or the folder of a faster-whisper model."
            ) from error
        self._thread = ThreadPoolExecutor(1, "speech")
        self._waiting = 0

    async def hear(self, recording: bytes, character: Character) -> str:
        """The words of a recording, or nothing if nobody spoke. Recordings wait their turn."""
        if self._waiting >= MAX_WAITING:
            raise TooFast("Many people are speaking at once. Try again in a moment, or type.")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(self._hear, recording, character))
        finally:
            self._waiting -= 1

    def _hear(self, recording: bytes, character: Character) -> str:
        vocabulary, language = character.vocabulary(), character.language.partition("-")[0].lower()
        segments, _ = self._model.transcribe(
            _samples(recording),
            language=language if language in self._model.supported_languages else None,
            initial_prompt=f"{', '.join(vocabulary[:60])}." if vocabulary else None,
            temperature=0,
            without_timestamps=True,
            vad_filter=True,  # Whisper makes words up for silence.
        )
        return " ".join(segment.text.strip() for segment in segments)


def _samples(recording: bytes) -> NDArray[np.float32]:
    """Mono at 16 kHz. Decoding stops at the limit, since a small file can hold hours."""
    import av

    resampler = av.AudioResampler("flt", "mono", _RATE)
    parts, length = [np.zeros(0, np.float32)], 0
    try:
        with av.open(
            io.BytesIO(recording), "r", options=_FORMATS, metadata_errors="ignore"
        ) as file:
            for frame in file.decode(audio=0):
                for part in resampler.resample(frame):
                    parts.append(part.to_ndarray()[0])
                    length += part.samples
                if length > MAX_SECONDS * _RATE:
                    raise TooLarge(f"Speak for at most {MAX_SECONDS} seconds at a time.")
    except (av.FFmpegError, IndexError, OSError, ValueError):
        raise Refusal("That is not a recording in WAV, WebM, Ogg, MP4, MP3 or FLAC.") from None
    return np.concatenate(parts)
