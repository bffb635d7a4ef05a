"""Tells gsfn what a script defines and uses, without running it."""
import _ast as ast


def children(node):
    for field in node._fields:
        value = getattr(node, field, None)
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield child


def walk(node):
    yield node
    for child in children(node):
        yield from walk(child)


def outline(text, report):
    """Calls report(what, name, line, column, fewest, most), where a count that is not known is -1."""

    def note(what, name, node, fewest=-1, most=-1):
        report(what, name, node.lineno, node.col_offset + 1, fewest, most)

    try:
        module = compile(text, "script", "exec", ast.PyCF_ONLY_AST)
        compile(text, "script", "exec")
    except SyntaxError as error:
        return report("error", error.msg, error.lineno or 1, error.offset or 0, -1, -1)

    for node in module.body:
        if isinstance(node, ast.FunctionDef):
            most = len(node.args.posonlyargs + node.args.args)
            unknown = node.decorator_list or node.args.vararg
            note("definition", node.name, node, *(() if unknown else (most - len(node.args.defaults), most)))
        elif isinstance(node, ast.Assign):
            for target in node.targets:
                if isinstance(target, ast.Name):
                    note("definition", target.id, target)

    counts = {}
    for node in walk(module):
        if isinstance(node, ast.Call):
            if node.keywords and is_function(node.func):
                note("error", "exported functions take their arguments by position, not by name", node)
            elif not any(isinstance(argument, ast.Starred) for argument in node.args):
                counts[node.func] = len(node.args)
        elif is_function(node):
            note("function", node.attr, node, counts.get(node, -1))
        elif isinstance(node, ast.Name):
            note("use" if isinstance(node.ctx, ast.Load) else "binding", node.id, node)
        elif isinstance(node, ast.arg):
            note("binding", node.arg, node)
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            note("binding", node.name, node)
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            package = "" if isinstance(node, ast.Import) else (node.module or "") + "."
            for alias in node.names:
                note("import", package + alias.name, node)
                note("binding", alias.asname or alias.name, node)


def is_function(node):
    return isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id == "functions"
