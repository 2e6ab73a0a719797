"""Recursion on an explicit stack, so that depth is no limit."""

from collections.abc import Generator
from typing import Any, TypeVar, cast

_Result = TypeVar("_Result")

Call = Generator[Any, Any, _Result]
"""A generator that yields each call that it makes, and is sent that call's result."""


def run(call: Call[_Result]) -> _Result:
    stack: list[Call[Any]] = [call]
    result = None
    while stack:
        try:
            stack.append(stack[-1].send(result))
            result = None
        except StopIteration as returned:
            stack.pop()
            result = returned.value
    return cast(_Result, result)
