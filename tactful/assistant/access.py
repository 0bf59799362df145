"""Who may use the server: by which names, from which sites, and with what token."""

import hashlib
import hmac
import ipaddress
import re
from collections.abc import Iterable

from starlette.requests import Request

from tactful.errors import ForbiddenError, InputError

COOKIE = "tactful"
_LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:]+\])(:\d{1,5})?")
_HOST = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::\d{1,5})?")


class NoTokenError(ForbiddenError):
    status = 401

    def __init__(self, *, wrong: bool) -> None:
        super().__init__(
            "That is not this server's token." if wrong else "This server needs its token.",
            'Send it as "Authorization: Bearer TOKEN", or open the page and enter it.',
        )


class Access:
    """By default: this machine, Tactful's own pages and no token."""

    def __init__(
        self, origins: Iterable[str] = (), hosts: Iterable[str] = (), token: str | None = None
    ) -> None:
        self.origins = frozenset(map(_origin, _several(origins)))
        self.hosts = frozenset(map(_named_host, _several(hosts)))
        if token is not None and not re.fullmatch(r"[!-~]+", token):
            raise InputError("The token cannot go in a header.", "Use ASCII, without spaces.")
        self.token = token
        self.cookie = hashlib.sha256(f"{COOKIE}:{token}".encode()).hexdigest()

    def check_source(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        # An address, unlike a name, cannot be pointed here by another site's DNS.
        arrived_at = (request.scope.get("server") or [""])[0]
        names = _LOOPBACK_NAMES | self.hosts | ({arrived_at} if _address(arrived_at) else set())
        if _host_name(host) not in names:
            raise ForbiddenError(
                "That host name is not this server's.",
                "Use its address, or name it with --allow-host (`hosts` in a mounted app).",
            )
        caller = request.client and _address(request.client.host)
        if caller and not (caller.is_loopback or self.token or self.hosts):
            raise ForbiddenError(
                "Tactful serves only its own machine.", "Mount it with a `token` or `hosts`."
            )
        origin = request.headers.get("origin", f"http://{host}").lower()
        if origin not in {f"http://{host}", f"https://{host}", *self.origins}:
            raise ForbiddenError(
                "Another site may not call Tactful.",
                "Name it with --allow-origin (`origins` in a mounted app).",
            )

    def check_token(self, request: Request) -> None:
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        bearer = bearer.strip() if scheme.lower() == "bearer" else ""
        signed_in = _same(request.cookies.get(COOKIE, ""), self.cookie)
        if self.token and not (signed_in or self.is_token(bearer)):
            raise NoTokenError(wrong=bool(bearer))

    def is_token(self, offered: str) -> bool:
        return bool(self.token and _same(offered, self.token))


def _several(values: Iterable[str]) -> Iterable[str]:
    return [values] if isinstance(values, str) else values


def _same(offered: str, secret: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="replace"), secret.encode())


def _address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text.removeprefix("::ffff:"))
    except ValueError:
        return None


def _host_name(host: str) -> str | None:
    found = _HOST.fullmatch(host.lower())
    return (found["address"] or found["name"]) if found else None


def _named_host(host: str) -> str:
    if not (name := _host_name(host)):
        raise InputError(f"{host} is not a host name.", "Write it as in tactful.example.com.")
    return name


def _origin(site: str) -> str:
    """The origin as a browser would send it."""
    origin = re.sub(r"^(http://.*):80$|^(https://.*):443$", r"\1\2", site.lower().rstrip("/"))
    if not _ORIGIN.fullmatch(origin):
        raise InputError(
            f"{site} is not one site's origin.",
            "Write it as in https://chat.example.com, with no path or wildcard.",
        )
    return origin
