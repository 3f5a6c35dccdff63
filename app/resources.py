"""Where the templates, static files, migrations and catalogues are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A checkout has them beside the package; a wheel carries them inside it.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
MIGRATIONS = _ROOT / "migrations"
LOCALES = _PACKAGE / "locales"
