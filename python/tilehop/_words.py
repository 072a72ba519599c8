"""The messages that are made in Python. Each has its English and its Chinese, as those of the library do."""

from __future__ import annotations

from . import _core


def pick(lang: object, english: str, chinese: str) -> str:
    """The words for a call whose option `lang` is this."""
    return chinese if _core.is_chinese(lang) else english


def refusal(
    lang: object, code: str, english: str, chinese: str, kind: type[Exception] = ValueError
) -> Exception:
    """An exception like the library's, with the kind of its reason as `code`."""
    error = kind(pick(lang, english, chinese))
    vars(error)["code"] = code
    return error
