"""Which statements of a shader can affect an output. Going by names alone, it may keep more than that, never less."""

from collections.abc import Iterable, Mapping, Sequence

from frustumlab.programs.machine.glsl.syntax import Node, declarators, declared_name

Functions = Mapping[str, Sequence[Node]]  # each name's definitions


def slice_for(outputs: Iterable[str], statements: Sequence[Node], functions: Functions) -> tuple[list[Node], set[str]]:
    """The statements that the outputs depend on, in order, and all the names that those use."""
    needed, kept = set(outputs), []
    for statement in reversed(statements):
        nodes = _nodes_with_callees(statement, functions)
        returns = any(node.kind == "return_statement" for node in statement.walk())
        if returns or not needed.isdisjoint(_written_names(nodes, functions)):
            kept.append(statement)
            needed |= {node.text for node in nodes if node.kind == "identifier"}
    return kept[::-1], needed


def _nodes_with_callees(statement: Node, functions: Functions) -> list[Node]:
    nodes, called = list(statement.walk()), set()
    for node in nodes:  # which grows
        if node.kind == "identifier" and node.text in functions and node.text not in called:
            called.add(node.text)
            nodes += [each for definition in functions[node.text] for each in definition["body"].walk()]
    return nodes


def _written_names(nodes: list[Node], functions: Functions) -> set[str]:
    targets = []
    for node in nodes:
        if node.kind in ("assignment_expression", "update_expression"):
            targets.append(node.children[0])
        elif node.kind == "declaration":
            targets += map(declared_name, declarators(node))
        elif node.kind == "call_expression" and any(map(_has_outputs, functions.get(node["function"].text, ()))):
            targets += node["arguments"].children
    return {next((each.text for each in target.walk() if each.kind == "identifier"), "") for target in targets}


def _has_outputs(definition: Node) -> bool:
    return any({"out", "inout"} & set(each.words) for each in definition["declarator"]["parameters"].children)
