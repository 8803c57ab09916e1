"""Korean or English, through Qt's translation files."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from guard.storage.resources import RESOURCES


def current_language() -> str:
    #: The code of this translation's language.
    return QCoreApplication.translate("language", "en")


def apply_language(app: QCoreApplication, language: str) -> None:
    """Windows that are opened from now on speak it."""
    for translator in app.findChildren(QTranslator):
        app.removeTranslator(translator)
        translator.setParent(None)
    system = QLocale.system()
    QLocale.setDefault(system if language == "system" else QLocale(language))
    if language == "system":
        language = next(iter(system.uiLanguages()), "en")[:2]
    if language == "ko":
        of_qt = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath), "qtbase_ko.qm")
        for path in (of_qt, RESOURCES / "translations" / "desktop_ko.qm"):
            translator = QTranslator(app)
            if translator.load(str(path)):
                app.installTranslator(translator)
