"""Settings, from MONTE_* environment variables."""

import re
from ipaddress import ip_network

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.errors import UsageError

# What requests get when the server stops. One that waits for the database gets a 503 just before.
GRACE_SECONDS = 3
# As MONTE_NETWORK_ADDRESS, where other devices don't reach Monte at any address that it can see.
NO_ADDRESS = "none"


def _default_database() -> str:
    return f"sqlite:///{user_data_path('monte', appauthor=False) / 'monte.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="MONTE_", env_ignore_empty=True, str_strip_whitespace=True
    )

    database_url: str = Field(default_factory=_default_database)
    contact: str | None = None
    rate_limit: float = Field(default=1, ge=0, le=1_000_000)
    trusted_proxies: str = "127.0.0.1,::1"
    network_address: str | None = None  # `monte serve` finds it, and tells its workers by this

    @field_validator("network_address")
    @classmethod
    def _host(cls, value: str | None) -> str | None:
        if value and not re.fullmatch(r"[A-Za-z0-9.-]+|[0-9A-Fa-f]*(:[0-9A-Fa-f]*){2,7}", value):
            raise ValueError(f"give an address such as 192.168.1.20, with no port; or {NO_ADDRESS}")
        return value

    @field_validator("trusted_proxies")
    @classmethod
    def _networks(cls, value: str) -> str:
        networks = value.replace(",", " ").split()
        for network in networks if networks != ["*"] else ():
            ip_network(network)
        return ",".join(networks)

    @field_validator("contact")
    @classmethod
    def _link(cls, value: str | None) -> str | None:
        if not value or re.match(r"(?i)https?://|mailto:", value):
            return value
        if re.fullmatch(r"[^@\s:/]+@[^@\s:/]+", value):
            return f"mailto:{value}"
        raise ValueError("give an email address, or a link that starts with https://")


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as errors:
        error = errors.errors()[0]
        reason = error["msg"].removeprefix("Value error, ")
        raise UsageError(f"MONTE_{str(error['loc'][0]).upper()}: {reason}.") from None
