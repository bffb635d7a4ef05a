"""Finds the names through which a script may keep something between rows. It is loaded after outline.py."""
import _ast as ast

IMMUTABLE_RESULTS = {"compile", "Decimal", "Fraction", "UUID", "date", "datetime", "frozenset", "getLogger", "time",
                     "timedelta", "timezone", "tuple"}
READING_FUNCTIONS = {"all", "any", "dict", "enumerate", "len", "list", "max", "min", "set", "sorted", "sum", "tuple"}
READING_METHODS = {"copy", "count", "get", "index", "items", "keys", "values"}
PLAIN_DECORATORS = {"cache", "classmethod", "dataclass", "lru_cache", "property", "staticmethod"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


def last_name(node):
    node = node.func if isinstance(node, ast.Call) else node
    return getattr(node, "attr", None) or getattr(node, "id", None)


def is_constant(node):
    if isinstance(node, ast.Call):
        arguments = node.args + [keyword.value for keyword in node.keywords]
        return last_name(node) in IMMUTABLE_RESULTS and all(is_constant(part) or is_table(part) for part in arguments)
    if isinstance(node, (ast.Tuple, ast.BinOp, ast.UnaryOp)):
        return all(is_constant(part) for part in children(node) if isinstance(part, ast.expr))
    # What a name stands for is judged where it is defined, and a table that is handed on counts as changed.
    return isinstance(node, (ast.Constant, ast.JoinedStr, ast.Lambda, ast.Name, ast.Attribute))


def is_table(node):
    return isinstance(node, (ast.Dict, ast.List, ast.Set)) and all(
        is_constant(part) for part in children(node) if isinstance(part, ast.expr))


def only_reads(parent):
    if isinstance(parent, ast.Attribute):
        return parent.attr in READING_METHODS
    if isinstance(parent, ast.Call):
        return last_name(parent) in READING_FUNCTIONS
    return isinstance(parent, (ast.Subscript, ast.Compare, ast.For, ast.comprehension, ast.Starred))


def is_stored(node):
    return not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def own_names(function):
    """Its parameters and the names that it sets."""
    return {getattr(node, "arg", None) or node.id for node in walk(function)
            if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and is_stored(node))}


def state(text, report):
    """Calls report(name, line) for each."""
    module = compile(text, "script", "exec", ast.PyCF_ONLY_AST)
    tables, constants = set(), set()
    for node in walk(module):
        if isinstance(node, (ast.Assign, ast.AnnAssign)):
            targets = getattr(node, "targets", None) or [node.target]
            if node.value is None or is_constant(node.value):
                constants.update(part for target in targets for part in walk(target))
            elif node in module.body and len(targets) == 1 and isinstance(targets[0], ast.Name) and is_table(node.value):
                tables.add(targets[0].id)
                constants.add(targets[0])

    def visit(node, parent, local):
        """Outside every function, local is None."""
        if isinstance(node, ast.Global):
            report(node.names[0], node.lineno)
        elif isinstance(node, ast.Name) and node.id not in (local or ()):
            if node not in constants if is_stored(node) else node.id in tables and not only_reads(parent):
                report(node.id, node.lineno)
        elif isinstance(node, (ast.Attribute, ast.Subscript)) and is_stored(node):
            root = node
            while isinstance(root, (ast.Attribute, ast.Subscript)):
                root = root.value
            if isinstance(root, ast.Name) and (root.id == "cls" or root.id not in (local or ())):
                report(root.id, node.lineno)
        if isinstance(node, FUNCTIONS):
            if local is None and not all(is_constant(value) for value in node.args.defaults + node.args.kw_defaults if value):
                report("a default argument", node.lineno)
            local = own_names(node) | (local or set())
        for decorator in getattr(node, "decorator_list", ()):
            if last_name(decorator) not in PLAIN_DECORATORS:
                report("a decorator", decorator.lineno)
        for child in children(node):
            visit(child, node, local)

    visit(module, None, None)
