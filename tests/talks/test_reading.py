"""A talk gives the same deck however it was saved."""

import textwrap
import zipfile

import pytest

from pronounce.errors import InputError, SetupError
from pronounce.practice.decks import decks_folder, load_deck
from pronounce.practice.talk_decks import deck_from_file, deck_from_text
from pronounce.talks.splitting import MOST_WORDS, split_lines

FIRST = [
    "Good morning, Dr. Smith.",
    "We met at 9 a.m. on Jan. 5, and the well-known information desk was shut.",
    '"Is it open?" she asked.',
]
SECOND = ["Prices rose by 12.", "It costs $3.50 in the U.S.", "Then it fell!"]
PARAGRAPHS = " ".join(FIRST), " ".join(SECOND)
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def texts(deck):
    return [sentence.text for sentence in deck.sentences]


def write_docx(path, body):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        document = f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
        file.writestr("word/document.xml", document)
        note = f'<w:footnote w:id="1">{paragraph("A source.")}</w:footnote>'
        file.writestr("word/footnotes.xml", f'<w:footnotes xmlns:w="{WORD}">{note}</w:footnotes>')
    return path


def paragraph(text, before="", after=""):
    return f"<w:p>{before}<w:r><w:t>{text}</w:t></w:r>{after}</w:p>"


@pytest.mark.parametrize("width", [*range(20, 82, 3), 1000])
@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n\r\n    "])
def test_hard_wrapping_changes_nothing(width, gap):
    wrapped = gap.join(textwrap.fill(one, width) for one in PARAGRAPHS)
    assert texts(deck_from_text(wrapped)) == FIRST + SECOND


def test_a_word_broken_at_the_margin_is_mended():
    text = PARAGRAPHS[0].replace("well-", "well-\n").replace("informa", "informa-\n")
    assert texts(deck_from_text(text)) == FIRST


def test_notes_with_no_full_stops_keep_their_lines():
    notes = (
        "# Plan\nWhat we want to do for you this year\n- cut costs\n- hire people\n1. Ask\nThanks"
    )
    deck = deck_from_text(notes)
    assert deck.title == "Plan"
    assert texts(deck)[1:] == ["cut costs", "hire people", "Ask", "Thanks"]


def test_markdown_gives_only_what_is_said(tmp_path):
    (path := tmp_path / "talk.md").write_text(
        "---\nauthor: Me\n---\n# My *talk*\n\n"
        + textwrap.fill(PARAGRAPHS[0], 30).replace("morning", "**[morning](x.html)**")
        + "\n\n## Prices\n\n![a chart](c.png)\n\n```\nprint(1)\n```\n\n<!-- slowly -->\n\n"
        + "\n".join(f"- {line} ~~Not this.~~" for line in SECOND),
        encoding="utf-16",
    )
    deck = deck_from_file(path)
    assert (deck.title, deck.source, texts(deck)) == ("My talk", "my-talk", FIRST + SECOND)


def test_word_gives_only_what_is_said(tmp_path):
    note = '<w:r><w:footnoteReference w:id="1"/></w:r>'
    deleted = "<w:del><w:r><w:delText>Cut out.</w:delText></w:r></w:del>"
    body = paragraph("Monday", before='<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>')
    body += paragraph(PARAGRAPHS[0], after=note) + paragraph(PARAGRAPHS[1], before=deleted)
    deck = load_deck(str(write_docx(tmp_path / "Talk.DOCX", body)))
    assert (deck.title, texts(deck)) == ("Monday", FIRST + SECOND)


def test_nothing_in_a_talk_is_taken_for_the_deck_format():
    lines = ["It is easy.", "#MeToo grew.", "Play this | song.mp3", "We won."]
    deck = deck_from_text("\n\n".join(lines))
    assert texts(deck) == [line.replace("|", "/") for line in lines]


def test_a_short_text_stays_one_sentence_and_is_not_saved():
    assert texts(deck_from_text("Hi. How are\nyou?")) == ["Hi. How are you?"]
    assert not decks_folder().exists()


def test_a_talk_is_saved_once_and_replaces_no_deck():
    first, again, other = (deck_from_text(f"# Travel\n{PARAGRAPHS[n]}") for n in (0, 0, 1))
    assert [first.source, again.source, other.source] == ["travel-2", "travel-2", "travel-3"]
    assert texts(load_deck("travel-2")) == FIRST


def test_an_endless_sentence_is_cut_at_its_marks():
    clause = "we walked along the river to the old railway bridge near our town,"
    lines = split_lines(text := " ".join([clause] * 100))
    assert " ".join(lines) == text
    assert all(line.endswith(",") and len(line.split()) <= MOST_WORDS for line in lines)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", b" \n", "no sentences"),
        ("heading.md", b"# Only this", "no sentences"),
        ("old.txt", "Un café.".encode("cp1252"), "not UTF-8"),
        ("talk.pdf", b"%PDF", "Save it as"),
        ("talk.docx", b"PK\3\4", "damaged"),
        ("book.txt", b"On and on. " * 100_000, "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_leaves_nothing(tmp_path, name, content, cause):
    (path := tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        deck_from_file(path)
    assert not list(decks_folder().glob("*"))


def test_a_talk_that_cannot_be_saved_says_so():
    decks_folder().parent.mkdir()
    decks_folder().touch()
    with pytest.raises(SetupError, match="cannot be saved"):
        deck_from_text(PARAGRAPHS[0])
