"""Where an encoder's files are: in a folder, in the hub's cache, or still to be downloaded."""

from __future__ import annotations

import errno
import re
from pathlib import Path

from greenroom.errors import GreenroomError

TOKENIZER = "tokenizer.json"
POOLING = "1_Pooling/config.json"
# The names that Transformers.js and sentence-transformers give their exports, fastest first.
MODELS = (
    "onnx/model_quantized.onnx",
    "onnx/model_quint8_avx2.onnx",
    "onnx/model.onnx",
    "model_quantized.onnx",
    "model.onnx",
)
WITHOUT = "or write `encoder: none` in the character file to understand by words alone."
_DISK = (errno.EACCES, errno.EDQUOT, errno.ENOSPC, errno.ENOTDIR, errno.EROFS)


def locate(name: str) -> tuple[Path, Path]:
    """The folder of the encoder that `name` means, and its ONNX file."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name):
            raise GreenroomError(
                f"The encoder '{name}' is neither a folder nor a Hugging Face name such as "
                f"'owner/model'. Correct it, {WITHOUT}"
            )
        folder = _downloaded(name) or _download(name)
    if model := _model(folder):
        return folder, model
    raise GreenroomError(
        f"The encoder '{name}' needs both {TOKENIZER} and an ONNX file (onnx/model.onnx or "
        f"model.onnx). Choose an encoder that was exported to ONNX, {WITHOUT}"
    )


def _model(folder: Path) -> Path | None:
    found = (folder / name for name in MODELS if (folder / name).is_file())
    return next(found, None) if (folder / TOKENIZER).is_file() else None


def _downloaded(name: str) -> Path | None:
    # The hub's own look-up imports its HTTP client, which would slow every start.
    from huggingface_hub.constants import HF_HUB_CACHE

    repository = Path(HF_HUB_CACHE) / f"models--{name.replace('/', '--')}"
    main = repository / "refs" / "main"
    if not main.is_file():
        return None
    folder = repository / "snapshots" / main.read_text().strip()
    return folder if _model(folder) else None


def _download(name: str) -> Path:
    # A public encoder needs no login, and one that has expired can get it refused.
    for token in (False, None):
        if tokenizer := _fetch(name, TOKENIZER, token):
            commit = tokenizer.parent.name
            # The model comes last, so that a folder which has it is complete.
            _fetch(name, POOLING, token, commit)
            for model in MODELS:
                if _fetch(name, model, token, commit):
                    break
            return tokenizer.parent
    raise GreenroomError(
        f"Hugging Face offers no encoder '{name}' with a {TOKENIZER}. Check the name, {WITHOUT}"
    )


def _fetch(name: str, file: str, token: bool | None, commit: str | None = None) -> Path | None:
    """The downloaded file, or None if the hub answers that it has none to give."""
    from huggingface_hub import constants, hf_hub_download

    try:
        return Path(hf_hub_download(name, file, revision=commit, token=token))
    except Exception as error:  # The kinds of network error differ between the hub's versions.
        answers = (getattr(each, "response", None) for each in (error, error.__cause__))
        if any(getattr(answer, "status_code", None) in (401, 403, 404) for answer in answers):
            return None
        fix = "Connect to the internet once"
        if constants.HF_HUB_OFFLINE:
            fix = "Unset HF_HUB_OFFLINE and connect to the internet once"
        elif getattr(error, "errno", None) in _DISK:
            fix = f"Set HF_HOME to a folder that can be written and has room ({error})"
        raise GreenroomError(
            f"The encoder '{name}' is not on this computer, and could not be downloaded. "
            f"{fix}, {WITHOUT}"
        ) from error
