import pytest

pytestmark = pytest.mark.smoke


def test_the_component_is_found_without_an_import(installed):
    code = (
        "import spacy; nlp = spacy.blank('en'); nlp.add_pipe('abbrmine');"
        "print(nlp('The gross domestic product (GDP) rose.')._.abbreviations[0]._.long_form)"
    )
    assert installed("python", "-c", code).stdout.strip() == "gross domestic product"
