"""The crate `brain-core`, from rustdoc's pages. Its JSON output is not on stable Rust."""

import html
import re
import subprocess
from collections.abc import Iterator

from built import TARGET

DECLARATION = re.compile(r'<pre class="rust item-decl">(.*?)</pre>', re.DOTALL)
FIELD = re.compile(r'<span id="structfield\..*?<code>(.*?)</code>', re.DOTALL)
HEADER = re.compile(
    r'<section id="(impl|variant|tymethod|method|associated)[^>]*>.*?class="code-header">(.*?)</h',
    re.DOTALL,
)
# Sections on what an item has from elsewhere.
FOREIGN = re.compile(
    r'<h2 id="deref-methods.*?(?=<h2)|<h2 id="(aliased-type|blanket-implementations)".*', re.DOTALL
)
# The compiler's own, which no caller names.
UNNAMED = {"Freeze", "StructuralPartialEq", "UnsafeUnpin"}
AUTOMATIC = {"RefUnwindSafe", "Send", "Sync", "Unpin", "UnwindSafe"}


def lines() -> Iterator[str]:
    # The feature `models` adds no public name, and would have candle checked once more.
    crate = ["--package", "brain-core", "--no-default-features", "--no-deps"]
    subprocess.run(["cargo", "doc", "--quiet", "--release", "--locked", *crate], check=True)
    folder = TARGET / "doc/brain_core"
    index = (folder / "all.html").read_text(encoding="utf-8")
    for path, name in re.findall(r'<li><a href="([^"#]+\.html)">(.*?)</a>', index):
        page = (folder / path).read_text(encoding="utf-8")
        yield from _item(_text(name), FOREIGN.sub("", page))


def _text(markup: str) -> str:
    plain = html.unescape(re.sub(r"<[^>]*>", "", re.sub("</?div", r" \g<0>", markup)))
    return re.sub(r"(?<=\() |,? (?=\))|,$", "", " ".join(plain.split()))


def _item(name: str, page: str) -> Iterator[str]:
    declaration = _text(DECLARATION.findall(page)[0]).partition(" {")[0]
    yield f"{name}: {declaration.replace('pub ', '', 1)}"
    yield from (f"{name}.{_text(field)}" for field in FIELD.findall(page))

    traits: list[str] = []
    variants = 0
    is_own = True
    for sort, markup in HEADER.findall(page):
        header = _text(markup)
        if sort == "impl":
            is_own = " for " not in header
            if simple := re.fullmatch(rf"impl(?:<'de>)? (\S+) for {name}", header):
                traits.append(simple[1])
            elif not is_own:
                yield f"{name}: {header}"
        elif sort == "variant":
            yield f"{name}::{header} = {variants}"
            variants += 1
        elif is_own:
            needed = " (required)" if sort == "tymethod" else ""
            yield f"{name}::{re.sub(r'^(pub )?fn ', '', header)}{needed}"
    # Nearly every type has all of the automatic traits, so only a lack is shown.
    if traits:
        yield f"{name}: impl {', '.join(sorted(set(traits) - UNNAMED - AUTOMATIC - {'!Freeze'}))}"
