"""The language, view and cue choices that the design dialog and the export window share."""

from glasshead.phones import DEFAULT_LANGUAGE, load_languages
from glasshead_app.widgets.field_form import FieldSpec

_LANGUAGES = {"": load_languages()[DEFAULT_LANGUAGE].name} | {
    code: language.name for code, language in load_languages().items() if code != DEFAULT_LANGUAGE
}
LANGUAGE = FieldSpec("language", "Language", choices=_LANGUAGES)
VIEWS = {
    "": "Front",
    "transparent": "Transparent",
    "cutaway": "Cut-away",
    "section": "Section",
    "palate": "Palate",
}
CUES = {"": "None", "voicing": "Voicing", "airflow": "Airflow", "voicing, airflow": "Both"}
METHODS = {"": "Best", "dominance": "Dominance", "hmm": "HMM"}
