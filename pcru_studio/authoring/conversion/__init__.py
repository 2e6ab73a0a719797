"""Converting NLTK and Tracery grammars to the rule language."""
