import zipfile

import huggingface_hub
import numpy as np
import pytest

from askfew.inputs.errors import UserError
from askfew.policies import Bid, Router
from askfew.policies.routing.downloads import GLOVE, MINILM
from askfew.policies.routing.encoders import load_encoder, unit

VECTORS = "the 1 0 0\ncat 0 2 0\ncafé 0 0 4\n"


def hub_that(monkeypatch, download):
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_glove_averages_the_words_that_it_knows(tmp_path, line_end):
    (tmp_path / "v.txt").write_bytes(VECTORS.replace("\n", line_end).encode())
    glove = load_encoder(tmp_path / "v.txt")
    assert glove.encode("The CAT, purring!").tolist() == [0.5, 1, 0]
    assert glove.encode("café").tolist() == [0, 0, 4]
    assert not glove.spread(glove.encode("😀 purring")).any()


def test_an_encoder_is_named_by_its_content(tmp_path):
    for name, content in {"a": VECTORS, "b": VECTORS, "c": VECTORS.replace("4", "5")}.items():
        (tmp_path / name).write_text(content, "utf-8")
    a, b, c = (load_encoder(tmp_path / name).name for name in "abc")
    assert a == b != c


def test_glove_comes_from_a_pinned_archive_after_an_announcement(tmp_path, monkeypatch, caplog):
    with zipfile.ZipFile(tmp_path / "glove.6B.zip", "w") as archive:
        archive.writestr("glove.6B.50d.txt", VECTORS)

    def download(repository, name, revision):
        assert (repository, name, revision) == ("stanfordnlp/glove", "glove.6B.zip", GLOVE.commit)
        assert "862 MB" in caplog.text
        return tmp_path / name

    hub_that(monkeypatch, download)
    assert load_encoder("glove").encode("cat").tolist() == [0, 2, 0]


@pytest.mark.parametrize("commit", [GLOVE.commit, "a" * 40], ids=["pinned", "fetched as main"])
def test_a_cached_model_needs_no_hub_and_no_announcement(tmp_path, monkeypatch, caplog, commit):
    cached = tmp_path / "models--stanfordnlp--glove"
    (cached / "snapshots" / commit).mkdir(parents=True)
    with zipfile.ZipFile(cached / "snapshots" / commit / "glove.6B.zip", "w") as archive:
        archive.writestr("glove.6B.50d.txt", VECTORS)
    if commit != GLOVE.commit:
        (cached / "refs").mkdir()
        (cached / "refs" / "main").write_text(commit)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", None)
    assert load_encoder("glove").encode("cat").tolist() == [0, 2, 0]
    assert not caplog.text


def test_an_unreachable_hub_is_explained(monkeypatch):
    def unreachable(*_, **__):
        raise ConnectionError

    hub_that(monkeypatch, unreachable)
    with pytest.raises(UserError, match=r"Cannot download .* set `encoder` to its path"):
        load_encoder("glove")


@pytest.mark.parametrize("content", [b"", b"skills: pay and travel\n", b"\x00\xff\x01"])
def test_a_file_of_another_kind_is_explained(tmp_path, content):
    (tmp_path / "v.txt").write_bytes(content)
    with pytest.raises(UserError, match="GloVe's text format"):
        load_encoder(tmp_path / "v.txt")


def test_a_missing_path_an_empty_folder_and_a_broken_model_are_explained(tmp_path):
    with pytest.raises(UserError, match="Use minilm, glove"):
        load_encoder("minilmm")
    with pytest.raises(UserError, match="holds no encoder"):
        load_encoder(tmp_path)
    (tmp_path / "model.onnx").write_text("not a model")
    with pytest.raises(UserError, match="Cannot load"):
        load_encoder(tmp_path)


def test_minilm_routes_paraphrases_and_abstains_on_the_rest():
    examples = {"travel": {"book": ["book me a flight"]}, "pay": {"slip": ["where is my payslip"]}}
    router = Router(examples, abstain_below=0.25, random_state=0)
    bids = {"travel": Bid("book", 0.4), "pay": Bid("slip", 0.4)}
    texts = ["fly me to Oslo", "I need my salary statement", "who won the world cup", "😀"]
    assert [router.route(text, bids).skill for text in texts] == ["travel", "pay", None, None]


def test_a_folder_gives_the_same_encoder_as_the_hub():
    from_hub = load_encoder("minilm")
    _, tokenizer = MINILM.fetch()
    from_folder = load_encoder(tokenizer.parent)
    assert from_folder.name == from_hub.name
    assert np.array_equal(from_folder.encode("word " * 900), from_hub.encode("word " * 900))


def test_minilm_gives_a_text_and_its_words_in_one_call():
    encoder = load_encoder("minilm")
    whole, *words = encoder.encode_words(["the", "touchpad", "flickers"])
    assert np.allclose(unit(whole), encoder.encode("the touchpad flickers"), atol=1e-6)
    assert np.argmax(np.array(list(map(unit, words))) @ encoder.encode("touchpad")) == 1
    assert encoder.encode_words(["zqxj"] * 200).shape == (201, encoder.dimension)
