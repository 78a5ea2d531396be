import shutil
import stat

import nltk
import pytest
import spacy.about

from semtopic.errors import SemtopicError
from semtopic.runtime import resources


@pytest.fixture(autouse=True)
def bare_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMTOPIC_RESOURCES", str(tmp_path / "resources"))
    monkeypatch.setattr(nltk.data, "path", [])
    monkeypatch.setattr(resources, "find_spec", lambda name: None)


def test_the_makers_downloads_end_as_plain_files(tmp_path, monkeypatch):
    release = f"en_core_web_sm-{resources.PIPELINE_VERSION}"
    data = tmp_path / "wheel" / "en_core_web_sm" / release
    data.mkdir(parents=True)
    (data / "config.cfg").write_text("[nlp]")
    (data / "meta.json").write_text('{"lang": "en", "name": "core_web_sm", "version": "9"}')
    wheel = shutil.make_archive(tmp_path / "releases" / release / "w", "zip", tmp_path / "wheel")
    shutil.move(wheel, tmp_path / "releases" / release / f"{release}-py3-none-any.whl")

    def download(name, *, download_dir, **_):
        (tmp_path / "packages" / name).mkdir(parents=True)
        (tmp_path / "packages" / name / "README").write_text(name)
        shutil.make_archive(f"{download_dir}/corpora/{name}", "zip", tmp_path / "packages", name)

    monkeypatch.setattr(spacy.about, "__download_url__", (tmp_path / "releases").as_uri())
    monkeypatch.setattr(nltk, "download", download)
    monkeypatch.setenv("SEMTOPIC_SOURCE", "makers")

    readme = resources.corpus_folder("wordnet") / "README"
    assert readme.read_text() == "wordnet"
    assert not readme.stat().st_mode & stat.S_IWGRP
    assert resources.missing_resources() == []
    assert resources.pipeline_version() == "en_core_web_sm 9"


def test_a_failed_fetch_names_the_cause_and_keeps_what_was_installed(tmp_path, monkeypatch):
    (tmp_path / "installed" / "corpora" / "names").mkdir(parents=True)
    nltk.data.path.append(str(tmp_path / "installed"))
    monkeypatch.setenv("SEMTOPIC_SOURCE", "conda-forge")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SemtopicError, match="needs micromamba"):
        resources.fetch_resources()
    assert "names" not in resources.missing_resources()


def test_an_unknown_pipeline_is_named(monkeypatch):
    monkeypatch.setenv("SEMTOPIC_PIPELINE", "en_core_web_xl")
    with pytest.raises(SemtopicError, match="en_core_web_xl"):
        resources.pipeline_folder()


def test_a_changed_copy_of_the_pipeline_has_a_version_of_its_own(tmp_path, monkeypatch):
    versions = set()
    for name in ("stock", "retrained"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "config.cfg").write_text(name)
        (tmp_path / name / "meta.json").write_text('{"lang": "en", "name": "sm", "version": "1"}')
        monkeypatch.setenv("SEMTOPIC_PIPELINE", str(tmp_path / name))
        versions.add(resources.pipeline_version())
    assert len(versions) == 2
