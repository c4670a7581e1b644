"""The port and the secret that outlast a restart, and the links that are made from them."""

import hmac
import ipaddress
import json
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hullbreach.battle.history import History
from hullbreach.errors import HullbreachError
from hullbreach.files.reading import data_folder, write_file
from hullbreach.web.battles import known_battles, open_battle

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642

_WHICH = 8


@dataclass
class Access:
    port: int
    secret: str
    share: bool = False

    @classmethod
    def load(cls) -> "Access":
        """What was kept, or else a new secret."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            kept = json.loads(_file().read_bytes())
            if 0 < int(kept["port"]) < 2**16 and len(kept["secret"]) >= 32:
                return cls(int(kept["port"]), str(kept["secret"]))
        return cls(USUAL_PORT, secrets.token_hex(32))

    def save(self) -> None:
        write_file(_file(), json.dumps({"port": self.port, "secret": self.secret}), force=True)
        with suppress(OSError):
            _file().chmod(0o600)

    @property
    def gm_key(self) -> str:
        return self._sign("gm")[:32]

    def gm_link(self, path: str = "/") -> str:
        return f"http://{LOOPBACK}:{self.port}{path}" + (f"?key={self.gm_key}" if self.share else "")

    def players_token(self, name: str, history: History) -> str:
        """It does not hold the battle's name, which may give a ship away."""
        mark = history.setting("seed"), history.setting("link", 0)
        return self._sign("which", name)[:_WHICH] + self._sign("players", name, *mark)[:24]

    def players_links(self, name: str, history: History) -> list[str]:
        """One for each network that this computer is on, the likeliest first."""
        hosts = (_own_addresses() if self.share else []) or [LOOPBACK]
        return [f"http://{host}:{self.port}/watch/{self.players_token(name, history)}" for host in hosts]

    def watched(self, token: str) -> str | None:
        """The name of the battle that a players' link opens."""
        for name in known_battles():
            if self._sign("which", name)[:_WHICH] == token[:_WHICH]:
                with suppress(HullbreachError):
                    if same_secret(token, self.players_token(name, open_battle(name))):
                        return name
        return None

    def _sign(self, *words: object) -> str:
        return hmac.new(self.secret.encode(), json.dumps(words).encode(), "sha256").hexdigest()


def same_secret(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode())


def revoke_players_link(history: History) -> None:
    history.configure(link=history.setting("link", 0) + 1)


def _file() -> Path:
    return data_folder() / "server.json"


def _own_addresses() -> list[str]:
    import ifaddr

    found = {ipaddress.ip_address(str(one.ip)) for card in ifaddr.get_adapters() for one in card.ips if one.is_IPv4}
    usable = [str(one) for one in found if not one.is_loopback and not one.is_link_local]
    # Home networks are nearly always 192.168; 172 is more often a virtual machine's.
    return sorted(usable, key=lambda one: (not one.startswith("192.168."), not one.startswith("10."), one))
