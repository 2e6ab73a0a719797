"""The Corpus panel: the sentences, their coverage and their derivations."""
