from semtopic.runtime import cache


def test_forgetting_a_key_removes_every_kind_and_leaves_no_bytes(workspace):
    cache.write("tags", {"one": b"confidential", "two": b"kept"})
    cache.write("senses", {"one": b"confidential"})
    cache.forget(["one"])
    assert cache.read("tags", ["one", "two"]) == {"two": b"kept"}
    assert cache.missing("senses", ["one"]) == {"one"}
    assert b"confidential" not in (workspace.home / "cache.sqlite").read_bytes()


def test_the_oldest_entries_go_when_the_cache_is_full(workspace, monkeypatch):
    monkeypatch.setenv("SEMTOPIC_CACHE_MB", "1")
    for key in "abc":
        cache.write("tags", {key: bytes(400_000)})
    assert cache.missing("tags", "abc") == {"a"}
