"""MkDocs hooks that make the site from a course and the kit, laid out as the kit is.

In the environment, COURSE is a course's folder, SITE is a site's name or file, and SOLUTIONS is
"yes", "folded" or "no". The lessons come from a scratch working copy, so they read as a student's.
"""

import functools
import html
import os
import re
import subprocess
import tempfile
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import ConfigurationError
from mkdocs.structure.files import File, Files, InclusionLevel

KIT = Path(__file__).resolve().parent.parent
COURSE = Path(os.environ.get("COURSE") or KIT).expanduser().resolve()
SITE = os.path.expanduser(os.environ.get("SITE") or "brighton")
SOLUTIONS = os.environ.get("SOLUTIONS", "yes")
SCRATCH = tempfile.TemporaryDirectory()
COPY = Path(SCRATCH.name) / "copy"
HOME = "README.md"
KIT_PAGE = HOME if COURSE == KIT else "warpshop.md"
COPIED = {".svg", ".png", ".jpg", ".jpeg", ".gif", ".pdf"}
SOURCES = {".cu": "cuda", ".cuh": "cuda", ".c": "c", ".h": "c", ".cl": "c", ".py": "python"}
LANGUAGES = SOURCES | {".sbatch": "bash", ".job": "bash", ".sh": "bash", ".site": "ini"}
ALSO_SHOWN = {"answers.txt", "Makefile"}
TEACHING = [
    f"docs/{name}.md"
    for name in ("instructors", "handout", "install", "doctor", "class", "grading", "courses")
]
FENCED = r"(?ms)^ *```.*?^ *```"
LINK = re.compile(FENCED + r"|(?P<text>!?\[[^]]*\])\((?P<path>[^)#:]+)(?P<anchor>#[^)]*)?\)")
CODE = re.compile(r"(?s)(?<=<pre><span></span><code>).*?(?=</code>)")
COLUMNS = 100  # what course.css makes room for
UNSEARCHED = "---\nsearch:\n  exclude: true\n---\n"


@dataclass
class Course:
    title: str
    homes: dict[str, Path]  # for each exercise, in order, the folder that holds its solutions/
    graded: set[str]


def warpshop(*arguments: str | Path) -> str:
    command = [KIT / "warpshop", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise ConfigurationError(done.stderr.strip())
    return done.stdout


@functools.cache
def course() -> Course:
    title, *folders = warpshop("course", "list", COURSE).splitlines()
    warpshop("course", "scratch", COURSE, COPY, SITE)
    homes = {Path(folder).name: Path(folder).parents[1] for folder in folders}
    graded = set(warpshop("course", "graded", COURSE).splitlines())
    kits = warpshop("course", "graded", KIT).splitlines()
    return Course(title, homes, graded | {name for name in kits if homes.get(name, KIT) == KIT})


def is_graded_solution(name: str) -> bool:
    """In the course, the kit or the kit's examples."""
    return any(f"/solutions/{graded}/" in f"/{name}/" for graded in course().graded)


def source(name: str) -> Path | None:
    """The file behind a name in the site, or None if the site leaves that part out."""
    if is_graded_solution(name):
        return None
    top, *rest = PurePosixPath(name).parts or ("",)
    if top in ("exercises", "solutions") and rest and re.match(r"\d\d-", rest[0]):
        home = course().homes.get(rest[0])
        if home is None or (top == "solutions" and SOLUTIONS == "no"):
            return None
        given = COPY.joinpath(*rest)
        return given if top == "exercises" and given.exists() else home / name
    if name.startswith("jobs/templates"):
        return COPY.joinpath(*rest)
    return KIT / (HOME if name == KIT_PAGE else name)


def sections() -> dict[str, list[str]]:
    manual = sorted(f"docs/{path.name}" for path in KIT.glob("docs/*.md"))
    worked = [f"solutions/{name}/README.md" for name in course().homes]
    found = {
        "Lessons": [f"exercises/{name}/README.md" for name in course().homes]
        + ["jobs/templates/README.md"],
        "Solutions": [name for name in worked if source(name)],
        "Teaching it": TEACHING,
        "Manual": [name for name in (KIT_PAGE, *manual) if name not in (HOME, *TEACHING)]
        + ["CHANGELOG.md"],
    }
    return {title: names for title, names in found.items() if names}


def read(path: Path) -> tuple[str, str]:
    """A file's name and text as they are on SITE. A working copy's files are so already."""
    if any(path.is_relative_to(home / "solutions") for home in course().homes.values()):
        name, _, text = warpshop("course", "show", path, SITE).partition("\n")
        return name, text
    return path.name, path.read_text(errors="replace")


def is_script(path: Path) -> bool:
    return not path.suffix and path.is_file() and path.read_bytes().startswith(b"#!")


def code_block(path: Path) -> tuple[str, str]:
    """Its title, and the block."""
    name, text = read(path)
    language = LANGUAGES.get(path.suffix, "bash" if is_script(path) else "text")
    return name, f"`````{language}\n{text.rstrip()}\n`````\n"


def fold(title: str, body: str) -> str:
    return f'??? note "{html.escape(title)}"\n\n{textwrap.indent(body, "    ")}\n'


def fold_sections(markdown: str) -> str:
    """Keeps each ## heading in view, and hides what is under it."""
    introduction, *parts = re.split(r"(?m)^(## .*\n)", markdown)
    for heading, body in zip(parts[::2], parts[1::2], strict=True):
        introduction += f"{heading}\n{fold('Show the solution', body)}"
    return introduction


def with_sources(folder: Path, markdown: str) -> str:
    """Ends a lesson or solution with the real files of its folder."""
    shown = [
        path
        for path in sorted(folder.iterdir())
        if (path.suffix in LANGUAGES or path.name in ALSO_SHOWN or is_script(path))
        and not path.is_symlink()
    ]
    listing = "".join(fold(*code_block(path)) for path in shown)
    return f"{markdown}\n## The files\n\n{listing}" if shown else markdown


def relink(page: str, markdown: str, linked: list[str]) -> str:
    """Points links at the pages that show their targets, and notes those targets."""
    folder = os.path.dirname(page) or "."

    def replace(link: re.Match[str]) -> str:
        if not link["path"]:
            return link[0]
        name = os.path.normpath(os.path.join(folder, link["path"]))
        name = KIT_PAGE if name == HOME else name
        target = source(name)
        if target is None:
            return link["text"].lstrip("!")[1:-1]
        if target.is_dir():
            name, target = f"{name}/README.md", target / "README.md"
        if target.is_file() and not name.startswith(("../", "/")):
            if name not in linked:
                linked.append(name)
            name += "" if target.suffix in (".md", *COPIED) else ".md"
        return f"{link['text']}({os.path.relpath(name, folder)}{link['anchor'] or ''})"

    return LINK.sub(replace, markdown)


def page_text(name: str, path: Path, linked: list[str]) -> str:
    top, *rest = PurePosixPath(name).parts
    has_files = top in ("exercises", "solutions", "jobs") and rest[1:] == ["README.md"]
    _, markdown = read(path)
    if path.is_relative_to(COPY):
        markdown = markdown.replace("](../.warpshop/kit/", "](../../")
        markdown = markdown.replace("](../templates", "](../../jobs/templates")
    markdown = relink(name, markdown, linked)
    if top == "solutions" and SOLUTIONS == "folded":
        markdown = UNSEARCHED + fold_sections(markdown)
    return with_sources(path.parent, markdown) if has_files else markdown


def as_text(text: str) -> str:
    """So that neither Markdown nor a browser reads anything into it."""
    return re.sub(r"[^\w\s,.-]|_", lambda sign: f"&#{ord(sign[0])};", text)


def contents_page() -> str:
    lines = [f"# {as_text(course().title)}\n"]
    for name in course().homes:
        heading = re.search(r"(?m)^# (.*)", (COPY / name / "README.md").read_text())
        lines.append(f"- [{heading[1] if heading else name}](exercises/{name}/README.md)")
    return "\n".join([*lines, f"\nThe course runs on [Warpshop]({KIT_PAGE}).\n"])


def generated(config: MkDocsConfig) -> Iterator[File]:
    listed = sum(sections().values(), [HOME] if COURSE == KIT else [])
    names = listed.copy()
    for name in names:  # it grows as links are found
        path = source(name)
        if path is None or not path.is_file():
            raise ConfigurationError(f"{path} is missing; 'warpshop course check' finds such gaps")
        inclusion = InclusionLevel.INCLUDED if name in listed else InclusionLevel.NOT_IN_NAV
        if path.suffix in COPIED:
            yield File.generated(config, name, abs_src_path=str(path))
        elif path.suffix == ".md":
            text = page_text(name, path, names)
            yield File.generated(config, name, content=text, inclusion=inclusion)
        else:
            title, block = code_block(path)
            text = f"{UNSEARCHED}# {as_text(title)}\n\n{block}"
            yield File.generated(config, f"{name}.md", content=text, inclusion=inclusion)
    if COURSE != KIT:
        yield File.generated(config, HOME, content=contents_page())


def marked_line(line: str) -> str:
    """A highlighted line, with the classes that course.css needs."""
    text = html.unescape(re.sub(r"<[^>]*>", "", line))
    classes = {"directive": text.startswith("#SBATCH"), "long": len(text) > COLUMNS}
    names = " ".join(name for name, applies in classes.items() if applies)
    return f'<span class="{names}">{line}</span>' if names else line


def on_config(config: MkDocsConfig) -> None:
    if SOLUTIONS not in ("yes", "folded", "no"):
        raise ConfigurationError(f"SOLUTIONS is '{SOLUTIONS}', but must be yes, folded or no")
    config.site_name = html.escape(course().title)
    config.nav = [HOME, *({title: names} for title, names in sections().items())]


def on_files(files: Files, config: MkDocsConfig) -> None:
    for file in generated(config):
        files.append(file)


def on_page_content(content: str, **_: object) -> str:
    return CODE.sub(lambda code: "\n".join(map(marked_line, code[0].split("\n"))), content)
