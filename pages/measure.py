"""measure.py FOLDER: fails if the site in FOLDER is not fit for a projector. It needs Chromium.

Every page's text is put into the frame of one, so that the browser starts and loads only once.
"""

import html
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ARTICLE = re.compile(r"(?s)<article.*</article>")
SCRIPT = Path(__file__).with_suffix(".js")


def one_page(site: Path) -> str:
    articles = [
        article.replace("<article", f'<article data-page="{path.relative_to(site)}"', 1)
        for path in sorted(site.rglob("*.html"))
        for article in ARTICLE.findall(path.read_text())
    ]
    frame = re.sub(r"(?s)<script.*?</script>", "", (site / "index.html").read_text())
    frame = frame.replace("<head>", f'<head><base href="{site.as_uri()}/">')
    before, after = ARTICLE.split(frame)
    text = re.sub(r"<img[^>]*>", "", "".join(articles)).replace("<details", "<details open")
    return f"{before}{text}{after}<script>{SCRIPT.read_text()}</script>"


def faults(site: Path) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch, "page.html")
        page.write_text(one_page(site))
        options = ["--headless", "--no-sandbox", "--disable-gpu", "--window-size=1280,800"]
        command = ["chromium", *options, f"--user-data-dir={scratch}", "--dump-dom", page.as_uri()]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
    found = re.search(r'(?s)<body id="faults">(.*)</body>', done.stdout)
    return html.unescape(found[1]) if found else f"Chromium measured nothing:\n{done.stderr}"


if __name__ == "__main__":
    sys.exit(faults(Path(sys.argv[1]).resolve()) or None)
