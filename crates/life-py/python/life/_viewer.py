"""A pattern that plays inside a notebook."""

from dataclasses import dataclass
from html import escape
from importlib.resources import files

_PAGE = """<!doctype html><body style="margin: 0">
<life-viewer style="display: flex; width: 100vw; height: 100vh">{text}</life-viewer><script>{script}</script>"""


@dataclass(frozen=True, repr=False)
class Viewer:
    """A pattern file with the viewer's script. The notebook's output holds both, so it needs no network."""

    text: str
    height: int

    def __post_init__(self) -> None:
        if not files("life").joinpath("life-viewer.js").is_file():
            raise OSError("this build of life has no viewer: run packaging/build-web before building the package")

    def _repr_html_(self) -> str:
        script = files("life").joinpath("life-viewer.js").read_text(encoding="utf-8")
        page = escape(_PAGE.format(text=escape(self.text), script=script))
        style = f"width: 100%; max-width: 720px; height: {self.height}px; border: 0"
        return f'<iframe title="A pattern" style="{style}" srcdoc="{page}"></iframe>'
