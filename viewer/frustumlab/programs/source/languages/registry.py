"""The languages that are read. A front end is imported only when a program needs it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LanguageEntry:
    suffixes: tuple[str, ...]
    front_end: str  # "module:class", of a subclass of Language


LANGUAGES = {
    "c": LanguageEntry((".c",), "c.front_end:C"),
    "c++": LanguageEntry((".cpp", ".cc", ".cxx", ".c++", ".h", ".hpp", ".hh"), "c.front_end:C"),
    "java": LanguageEntry((".java",), "java.front_end:Java"),
    "kotlin": LanguageEntry((".kt",), "kotlin.front_end:Kotlin"),
    "c#": LanguageEntry((".cs",), "csharp.front_end:CSharp"),
    "python": LanguageEntry((".py", ".pyw"), "python.front_end:Python"),
    "rust": LanguageEntry((".rs",), "rust.front_end:Rust"),
    "javascript": LanguageEntry((".js", ".mjs", ".html", ".htm"), "javascript.front_end:JavaScript"),
    "typescript": LanguageEntry((".ts", ".tsx", ".mts"), "javascript.front_end:TypeScript"),
}
LANGUAGE_NAMES = tuple(LANGUAGES)


def language_of_suffix(suffix: str) -> str | None:
    return next((name for name, entry in LANGUAGES.items() if suffix.lower() in entry.suffixes), None)
