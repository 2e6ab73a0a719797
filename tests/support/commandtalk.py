"""SRI's CommandTalk grammar and its test sentences, from the folder of real data."""


def commandtalk(data):
    """The grammar's path, and each sentence after its number of parses."""
    lines = (data / "grammars" / "commandtalk_sentences.txt").read_text("latin-1").splitlines()
    pairs = (line.split(" : ", 1) for line in lines if line[:1].isdigit())
    return data / "grammars" / "commandtalk.cfg", [(int(n), text.strip()) for n, text in pairs]
