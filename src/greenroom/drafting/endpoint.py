"""A chat model behind an OpenAI-compatible address. Only the user names one, never a file."""

from __future__ import annotations

import asyncio
import json
import os
import re
import ssl
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache

import httpx

from greenroom.errors import GreenroomError

URL, MODEL, KEY = "GREENROOM_MODEL_URL", "GREENROOM_MODEL", "GREENROOM_MODEL_KEY"
MAX_BYTES = 2**21
SECONDS = 300.0
RETRIES = 3
MAX_WAIT = 30.0

Message = tuple[str, str]
"""A role (system, user or assistant) and its text."""

_BUSY = (429, 502, 503, 504)
_THINKING = re.compile(r"\A.*?</think>|\A\s*<think>.*", re.DOTALL)
"""Some servers put the opening tag in the prompt, so that the reply has only the closing one."""
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class EndpointError(GreenroomError):
    """The model gave no usable reply. The message never holds the key."""


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    """The address of the API, such as http://127.0.0.1:8000/v1."""
    model: str
    key: str = field(default="", repr=False)
    seconds: float = SECONDS
    """How long a draft may take."""

    @property
    def host(self) -> str:
        return httpx.URL(self.url).netloc.decode()

    def ask(self, messages: Sequence[Message], *, tokens: int) -> str:
        """The model's reply, waiting out a busy server. It blocks."""
        job = self.complete(messages, tokens=tokens, seconds=self.seconds, retries=RETRIES)
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            return asyncio.run(job)
        with ThreadPoolExecutor(1) as pool:  # A notebook's thread already has a loop.
            return pool.submit(asyncio.run, job).result()

    async def complete(
        self, messages: Sequence[Message], *, tokens: int, seconds: float, retries: int = 0
    ) -> str:
        """The model's reply. `seconds` bounds the whole exchange, however slowly it trickles.

        A reply that `tokens` cut short loses its unfinished last line.
        """
        request = {
            "model": self.model,
            "messages": [{"role": role, "content": text} for role, text in messages],
            "max_tokens": tokens,
            "stream": False,
        }
        # A proxy from the environment must not carry a local model's traffic off the machine.
        local = httpx.URL(self.url).host in ("localhost", "127.0.0.1", "::1")
        try:
            async with (
                asyncio.timeout(seconds),
                httpx.AsyncClient(timeout=None, trust_env=not local, verify=_trust()) as client,
            ):
                for attempt in range(retries + 1):
                    response, body = await self._post(client, request)
                    if response.status_code == 400 and b"max_completion_tokens" in body:
                        request["max_completion_tokens"] = request.pop("max_tokens", tokens)
                        response, body = await self._post(client, request)
                    if response.status_code not in _BUSY or attempt == retries:
                        break
                    wait = response.headers.get("retry-after", "")
                    await asyncio.sleep(
                        min(int(wait) if wait.isdecimal() else 2**attempt, MAX_WAIT)
                    )
        except TimeoutError:
            raise EndpointError(f"{self.host} did not answer within {seconds:g} s.") from None
        except httpx.HTTPError as error:
            raise EndpointError(
                f"{self.host} cannot be reached ({type(error).__name__}). "
                "Check the address, and that the model's server is running."
            ) from None
        if response.status_code != 200:
            raise EndpointError(self._refusal(response.status_code, body))
        return self._text(body)

    async def _post(
        self, client: httpx.AsyncClient, request: object
    ) -> tuple[httpx.Response, bytes]:
        headers = {"content-type": "application/json"}
        headers |= {"authorization": f"Bearer {self.key}"} if self.key else {}
        url = httpx.URL(self.url)
        url = url.copy_with(path=f"{url.path.rstrip('/')}/chat/completions")
        body = bytearray()
        async with client.stream(
            "POST", url, content=json.dumps(request), headers=headers
        ) as reply:
            async for chunk in reply.aiter_bytes():
                body += chunk
                if len(body) > MAX_BYTES:
                    raise EndpointError(f"{self.host} sent more than {MAX_BYTES // 2**20} MB.")
        return reply, bytes(body)

    def _refusal(self, status: int, body: bytes) -> str:
        if status in (401, 403):
            # Such replies often quote part of the key, so nothing of them is shown.
            return f"{self.host} refused the key ({status}). Check {KEY}."
        if status in _BUSY:
            return f"{self.host} is busy or over its quota ({status}). Try again later."
        said = " ".join(self._clean(body.decode(errors="replace")).split())[:200]
        fix = f"Check the address, which usually ends in /v1, and the model's name ({self.model})."
        return f"{self.host} answered {status}{said and ': '}{said}. {fix}"

    def _text(self, body: bytes) -> str:
        try:
            choice = json.loads(body)["choices"][0]
            text, finish = choice["message"].get("content"), choice.get("finish_reason")
            declined = finish == "content_filter" or choice["message"].get("refusal")
        except (AttributeError, ValueError, LookupError, TypeError, RecursionError):
            text = finish = declined = None
        if declined:
            raise EndpointError(f"{self.model} declined to write this. Try another model.")
        if not isinstance(text, str) and finish != "length":
            raise EndpointError(
                f"{self.host} did not answer with a chat completion. "
                "Check that the address is that of an OpenAI-compatible API."
            )
        text = _THINKING.sub("", self._clean(text), 1) if isinstance(text, str) else ""
        if finish == "length" and not (text := text.rpartition("\n")[0]).strip():
            raise EndpointError(
                f"{self.model} ran out of room before it had finished a line. "
                "If it thinks before it answers, choose a model that does not."
            )
        return text.strip()

    def _clean(self, text: str) -> str:
        # A local server's placeholder key can be an ordinary word, such as "none".
        return _CONTROL.sub("", text.replace(self.key, "[key]") if len(self.key) > 7 else text)


def find_endpoint(
    url: str | None = None, model: str | None = None, *, seconds: float = SECONDS
) -> Endpoint | None:
    """The endpoint that the arguments or else the environment name. None if neither does."""
    url = (url or os.environ.get(URL, "")).strip()
    model = (model or os.environ.get(MODEL, "")).strip()
    key = os.environ.get(KEY, "").strip()
    if not url:
        return None
    try:
        parts = httpx.URL(url)
    except httpx.InvalidURL:
        parts = httpx.URL()
    if parts.scheme not in ("http", "https") or not parts.host or (parts.port or 0) > 65535:
        raise GreenroomError("The model's address must look like http://127.0.0.1:8000/v1.")
    if parts.userinfo:
        raise GreenroomError(f"Take the password out of the model's address, and set {KEY}.")
    if not model:
        raise GreenroomError(f"Name the model to use, with --model or {MODEL}.")
    if not (key.isascii() and key.isprintable()):
        raise GreenroomError(f"{KEY} holds a character that no key has. Copy it again.")
    if not seconds > 0:
        raise GreenroomError("The time to wait for the model must be more than 0 seconds.")
    path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
    return Endpoint(str(parts.copy_with(path=path)), model, key, seconds)


def require_endpoint(
    url: str | None = None, model: str | None = None, *, seconds: float = SECONDS
) -> Endpoint:
    """As `find_endpoint`, for work that cannot be done without one."""
    if endpoint := find_endpoint(url, model, seconds=seconds):
        return endpoint
    raise GreenroomError(
        "This needs a language model, and none is named. Give an OpenAI-compatible address with "
        f"--model-url or {URL}, and the model's name with --model or {MODEL}. "
        f"A key, if it needs one, goes in {KEY}."
    )


@cache
def _trust() -> ssl.SSLContext:
    """Reading the certificates takes longer than a local model's reply, so it is done once."""
    return httpx.create_ssl_context()
