"""A derivation's words to a text: spacing, capitals, a language's marks, and markup."""
