"""One request over the wire, under a deadline that holds. Only this module imports `openai`."""

import time
from concurrent.futures import Future
from functools import cache
from threading import Thread
from typing import NamedTuple

import httpx2
from openai import APIConnectionError, APIStatusError, APITimeoutError, DefaultHttpxClient, OpenAI

from jigu.agents.model.answers import Json
from jigu.agents.model.failure import ModelError
from jigu.agents.model.providers import Endpoint

_CONNECT_SECONDS = 5
_LARGEST_BODY = 2**20
# Loading them costs more than all the rest of a request.
_certificates = cache(httpx2.create_ssl_context)


class Response(NamedTuple):
    status: int
    body: bytes
    retry_after: float = 0


class Connection:
    def __init__(self, endpoint: Endpoint) -> None:
        try:
            # A proxy from the environment cannot reach a server on this machine.
            http = DefaultHttpxClient(trust_env=not endpoint.is_local, verify=_certificates())
            self._client = OpenAI(
                api_key=endpoint.key, base_url=endpoint.base_url, max_retries=0, http_client=http
            )
        except (ImportError, ValueError, OSError, httpx2.InvalidURL) as error:
            # A proxy of a kind that the client does not speak, or a certificate file that is gone.
            raise ModelError("unreachable", type(error).__name__) from None
        self._completions = self._client.chat.completions.with_streaming_response

    def close(self) -> None:
        self._client.close()

    def send(self, request: Json, seconds: float) -> Response:
        """The client's own timeout bounds each read, and so neither keep-alive lines nor a name lookup."""
        outcome: Future[Response] = Future()

        def fetch() -> None:
            try:
                outcome.set_result(self._fetch(request, seconds))
            except Exception as error:
                outcome.set_exception(error)

        Thread(target=fetch, daemon=True).start()
        try:
            return outcome.result(seconds)
        except (TimeoutError, APIConnectionError, httpx2.HTTPError) as error:
            never_connected = isinstance(error.__cause__, httpx2.ConnectTimeout)
            waited = isinstance(error, TimeoutError | APITimeoutError | httpx2.TimeoutException)
            cause = type(error.__cause__ or error).__name__
            raise ModelError("slow" if waited and not never_connected else "unreachable", cause) from None

    def _fetch(self, request: Json, seconds: float) -> Response:
        deadline = time.monotonic() + seconds
        timeout = httpx2.Timeout(seconds, connect=min(seconds, _CONNECT_SECONDS))
        body = bytearray()
        try:
            with self._completions.create(
                model=request["model"], messages=[], extra_body=request, timeout=timeout
            ) as response:
                for chunk in response.iter_bytes():
                    body += chunk
                    if time.monotonic() > deadline:
                        raise TimeoutError
                    if len(body) > _LARGEST_BODY:
                        raise ModelError("garbled")
        except APIStatusError as error:
            wait = error.response.headers.get("retry-after", "")
            return Response(error.status_code, error.response.content, float(wait) if wait.isdecimal() else 0)
        return Response(200, bytes(body))
