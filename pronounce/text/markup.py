"""Text pasted from a web page, a Markdown file or a flashcard, without its marks."""

import re

_INLINE = "a|abbr|b|big|cite|code|del|em|font|i|ins|kbd|mark|q|s|small|span|strong|sub|sup|u|ruby"
_BLOCK = "blockquote|body|br|center|dd|div|dl|dt|h[1-6]|hr|html|img|li|ol|p|pre|table|td|th|tr|ul"
# An attribute must have a value, so that "a<b and c>d" is no tag.
_ATTRIBUTES = r"(?:\s[\w\s-]{1,40}=[^<>]{0,2000})?\s?/?"
_MARKS = [
    (r"\{\{c\d+::([^{}]{0,2000}?)(?:::[^{}]{0,200})?\}\}", r"\1"),
    (r"\[sound:[^\[\]]{0,300}\]|<!--[^<>]{0,2000}-->", " "),
    (rf"(?i)</?(?:{_INLINE}){_ATTRIBUTES}>", ""),
    (rf"(?i)</?(?:{_BLOCK}){_ATTRIBUTES}>", " "),
    (r"!\[[^\[\]]{0,300}\]\([^()]{0,2000}\)|\[\^\w{1,20}\]", ""),
    (r"\[([^\[\]]{1,300})\]\((?:[^()\s]|\([^()\s]{0,80}\)){0,2000}(?: \"[^\"]{0,200}\")?\)", r"\1"),
    (r"(\*\*|__|~~)(?=\S)([^*_~]{1,300})\1", r"\2"),
]
_STARRED = r"(?<!\d)\*(?=[\w$£€])([^*]{1,300})(?<=\S)\*(?!\d)"


def without_markup(text: str) -> str:
    """Single stars stay: they mark the word in focus."""
    if re.search(r"[{\[<*_~]", text):
        for pattern, kept in _MARKS:
            text = re.sub(pattern, kept, text)
    if "&" in text:
        from html import unescape

        # Only with its semicolon: "Q&notes" holds no ¬.
        text = re.sub(r"&#?\w{1,10};", lambda entity: unescape(entity[0]), text)
    return text


def without_stars(text: str, sign: str) -> str:
    """With `sign` after each word that stood `*between stars*`."""
    return re.sub(_STARRED, lambda found: re.sub(r"\S+", rf"\g<0>{sign}", found[1]), text)
