"""Records of named fields, and the readers that make them from a user's input."""

from . import columns_reader, json_reader, slots_reader
from .readers import register

register(slots_reader.READER)
register(json_reader.READER)
register(columns_reader.READER)
