import json

from topiclab.cli import main


def test_read_gives_each_documents_words_before_any_frequency_limit(tmp_path, capsys):
    (path := tmp_path / "a.csv").write_text("id,text\n1,The 3 buses\n2,\n3,A bus and a ferry\n")
    main(["read", str(path), "--words"])
    lines = capsys.readouterr().out.splitlines()
    assert [json.loads(line)["words"] for line in lines] == [["bus"], ["bus", "ferry"]]
