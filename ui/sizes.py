"""How the command line and the windows show a model's size."""


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB" if size >= 1e6 else "<1 MB"
