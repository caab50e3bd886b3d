"""Reading tree-sitter's nodes, whatever the language."""

from collections.abc import Collection

from tree_sitter import Node as Syntax

from frustumlab.programs.source.limits import NotUnderstoodError


def text_of(node: Syntax | None) -> str:
    """The node's source text; empty for None."""
    return (node.text or b"").decode(errors="replace") if node else ""


def part(node: Syntax, field_name: str) -> Syntax:
    """The child in this field. Raises NotUnderstoodError if it is missing."""
    child = node.child_by_field_name(field_name)
    if child is None:
        raise NotUnderstoodError("it has a syntax error")
    return child


def parts(node: Syntax | None) -> list[Syntax]:
    """The named children, without comments."""
    return [child for child in node.named_children if not child.type.endswith("comment")] if node else []


def child_of_type(node: Syntax, *types: str) -> Syntax | None:
    """The first child that has one of these types."""
    return next((child for child in node.children if child.type in types), None)


def has_error_outside(node: Syntax, block_types: Collection[str], optional_tokens: Collection[str]) -> bool:
    """Whether it has a syntax error outside the blocks in it, other than that an optional token is missing."""
    pending = [node]
    while pending:
        item = pending.pop()
        if item.is_error or (item.is_missing and item.type not in optional_tokens):
            return True
        if item.type not in block_types:
            pending += [child for child in item.children if child.has_error]
    return False
