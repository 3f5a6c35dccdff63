"""Settings, from MONTE_* environment variables."""

import re

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_database() -> str:
    return f"sqlite:///{user_data_path('monte', appauthor=False) / 'monte.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="MONTE_", env_ignore_empty=True, str_strip_whitespace=True
    )

    database_url: str = Field(default_factory=_default_database)
    contact: str | None = None

    @field_validator("contact")
    @classmethod
    def _link(cls, value: str | None) -> str | None:
        if not value or re.match(r"(?i)https?://|mailto:", value):
            return value
        if re.fullmatch(r"[^@\s:/]+@[^@\s:/]+", value):
            return f"mailto:{value}"
        raise ValueError("give an email address, or a link that starts with https://")
