def language_warning(text: str) -> str | None:
    return None
