"""One GET, with each way of failing put into words."""

import time
from collections.abc import Mapping
from http import HTTPStatus
from urllib.parse import urlsplit

import requests

from pfetl_assets import __version__, limits
from pfetl_assets.market.model import Fault

_LONGEST_WAIT = 60  # seconds, whatever a server asks for
_TIMEOUTS_IN_ALL = 10  # so that a body that only trickles ends too


def get(url: str, query: Mapping[str, str], timeout: float) -> bytes:
    with requests.Session() as session:
        session.trust_env = urlsplit(url).hostname not in (
            "127.0.0.1",
            "localhost",
        )  # no proxy can reach those
        try:
            headers = {"User-Agent": f"pfetl/{__version__}"}
            response = session.get(url, params=query, headers=headers, timeout=timeout, stream=True)
            body = _body(response, deadline=time.monotonic() + timeout * _TIMEOUTS_IN_ALL)
        except (requests.exceptions.ChunkedEncodingError, requests.exceptions.ContentDecodingError):
            raise Fault("The reply is cut.") from None
        except requests.RequestException as error:
            is_slow = isinstance(error, requests.Timeout) or "timed out" in str(error)
            raise Fault(
                "The request timed out." if is_slow else f"{urlsplit(url).netloc} cannot be reached."
            ) from None
    if (status := response.status_code) == HTTPStatus.TOO_MANY_REQUESTS:
        asked = response.headers.get("Retry-After", "")
        raise Fault(
            "It hit a rate limit.", body, wait=min(int(asked), _LONGEST_WAIT) if asked.isdecimal() else 0
        )
    if status != HTTPStatus.OK:
        raise Fault(
            f"The reply has status {status}.", body, is_lasting=status < HTTPStatus.INTERNAL_SERVER_ERROR
        )
    return body


def _body(response: requests.Response, deadline: float) -> bytes:
    body = bytearray()
    for chunk in response.iter_content(2**16):
        body += chunk
        if len(body) > limits.FILE_BYTES:
            raise Fault("The reply is too large.", is_lasting=True)
        if time.monotonic() > deadline:
            raise Fault("The request timed out.")
    return bytes(body)
