"""Rows, their file formats, records and their readers, and tokens."""

from pcru_studio.corpus import columns, json_records, slots
from pcru_studio.corpus.readers import register

register(slots.READER)
register(json_records.READER)
register(columns.READER)
