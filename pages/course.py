"""MkDocs hooks that make the site from the kit's own files, laid out as they are in the kit.

SOLUTIONS in the environment is "yes", "folded" or "no".
"""

import os
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import ConfigurationError
from mkdocs.structure.files import File, Files, InclusionLevel

KIT = Path(__file__).resolve().parent.parent
SOLUTIONS = os.environ.get("SOLUTIONS", "yes")
PICTURES = {".svg", ".png"}
SOURCES = {".cu": "cuda", ".cuh": "cuda", ".c": "c", ".h": "c", ".cl": "c", ".py": "python"}
LANGUAGES = SOURCES | {".sbatch": "bash", ".job": "bash", ".sh": "bash", ".site": "ini"}
ALSO_SHOWN = {"answers.txt", "Makefile"}
TEACHING = [f"docs/{name}.md" for name in ("instructors", "handout", "install", "doctor", "class")]
FENCED = r"(?ms)^ *```.*?^ *```"
LINK = re.compile(FENCED + r"|(?P<text>!?\[[^]]*\])\((?P<path>[^)#:]+)(?P<anchor>#[^)]*)?\)")
UNSEARCHED = "---\nsearch:\n  exclude: true\n---\n"


def pages(pattern: str) -> list[str]:
    return sorted(str(path.relative_to(KIT)) for path in KIT.glob(pattern))


def sections() -> dict[str, list[str]]:
    found = {
        "Lessons": pages("exercises/*/README.md") + pages("jobs/templates/README.md"),
        "Solutions": pages("solutions/*/README.md"),
        "Teaching it": TEACHING,
        "Manual": [name for name in pages("docs/*.md") if name not in TEACHING] + ["CHANGELOG.md"],
    }
    if SOLUTIONS == "no":
        del found["Solutions"]
    return found


def is_solution(path: Path) -> bool:
    return path.is_relative_to(KIT / "solutions")


def code_block(path: Path) -> str:
    language = LANGUAGES.get(path.suffix, "text")
    return f"`````{language}\n{path.read_text().rstrip()}\n`````\n"


def fold(title: str, body: str) -> str:
    return f'??? note "{title}"\n\n{textwrap.indent(body, "    ")}\n'


def fold_sections(markdown: str) -> str:
    """Keeps each ## heading in view, and hides what is under it."""
    introduction, *parts = re.split(r"(?m)^(## .*\n)", markdown)
    for heading, body in zip(parts[::2], parts[1::2], strict=True):
        introduction += f"{heading}\n{fold('Show the solution', body)}"
    return introduction


def with_sources(page: Path, markdown: str) -> str:
    """Ends a lesson or solution with the real files of its folder."""
    shown = [
        path
        for path in sorted(page.parent.iterdir())
        if (path.suffix in LANGUAGES or path.name in ALSO_SHOWN) and not path.is_symlink()
    ]
    listing = "".join(fold(path.name, code_block(path)) for path in shown)
    return f"{markdown}\n## The files\n\n{listing}" if shown else markdown


def relink(page: Path, markdown: str, linked: set[Path]) -> str:
    """Points links at the pages that show their targets, and notes those targets."""

    def replace(link: re.Match[str]) -> str:
        if not link["path"]:
            return link[0]
        path = link["path"]
        target = Path(os.path.normpath(page.parent / path))
        if SOLUTIONS == "no" and is_solution(target):
            return link["text"].lstrip("!")[1:-1]
        if target.is_dir():
            path, target = f"{path.rstrip('/')}/README.md", target / "README.md"
        if target.suffix != ".md" and target.is_file():
            linked.add(target)
            path += "" if target.suffix in PICTURES else ".md"
        return f"{link['text']}({path}{link['anchor'] or ''})"

    return LINK.sub(replace, markdown)


def page_text(page: Path, linked: set[Path]) -> str:
    markdown = relink(page, page.read_text(), linked)
    if is_solution(page) and SOLUTIONS == "folded":
        markdown = UNSEARCHED + fold_sections(markdown)
    return markdown if page.parent in (KIT, KIT / "docs") else with_sources(page, markdown)


def generated(config: MkDocsConfig) -> Iterator[File]:
    linked: set[Path] = set()
    for name in sum(sections().values(), ["README.md"]):
        yield File.generated(config, name, content=page_text(KIT / name, linked))
    for path in sorted(linked):
        name = str(path.relative_to(KIT))
        if path.suffix in PICTURES:
            yield File.generated(config, name, abs_src_path=str(path))
        else:
            text = f"{UNSEARCHED}# {path.name}\n\n{code_block(path)}"
            yield File.generated(
                config, f"{name}.md", content=text, inclusion=InclusionLevel.NOT_IN_NAV
            )


def on_config(config: MkDocsConfig) -> None:
    if SOLUTIONS not in ("yes", "folded", "no"):
        raise ConfigurationError(f"SOLUTIONS is '{SOLUTIONS}', but must be yes, folded or no")
    config.nav = ["README.md", *({title: names} for title, names in sections().items())]


def on_files(files: Files, config: MkDocsConfig) -> None:
    for file in generated(config):
        files.append(file)
