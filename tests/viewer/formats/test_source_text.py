import pytest
from hypothesis import given
from hypothesis import strategies as st

from frustumlab.formats.source_text import shown_text, with_shown_text

PIECES = [b"a", b"b", b"\n", b"\r\n", b"\xe9", "\u00e9".encode(), "\u2028".encode(), "\u00a0".encode()]
FILES = st.lists(st.sampled_from(PIECES), max_size=12).map(b"".join)


@pytest.mark.parametrize(
    ("data", "text", "expected"),
    [
        (b"\xef\xbb\xbfa\r\nb\r\n", "x\ny\nb\n", b"\xef\xbb\xbfx\r\ny\r\nb\r\n"),
        (b"a\r\nb\nc\r\n", "a\nbb\nc\n", b"a\r\nbb\nc\r\n"),
        (b"a\r\nb", "a\nb\nc", b"a\r\nb\r\nc"),
        (b"a\rb\rc", "a\nc", b"a\rc"),
        (b"1; // caf\xe9\n", "2; // caf\ufffd\n", b"2; // caf\xe9\n"),
        (b"", "a\n", b"a\n"),
    ],
)
def test_only_what_was_edited_changes(data, text, expected):
    assert with_shown_text(data, text) == expected


@given(FILES, st.text("ab\n\u00e9", max_size=8))
def test_text_survives_the_way_there_and_back(data, text):
    assert with_shown_text(data, shown_text(data)) == data
    assert shown_text(with_shown_text(data, text)) == text
