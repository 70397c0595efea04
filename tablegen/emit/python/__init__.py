"""The Python output: a package of one module for each output, and the few that they share."""

from tablegen.diagnostics import Mistakes
from tablegen.emit.python.module import PythonModule
from tablegen.emit.python.names import Namespace, check_package, field_name
from tablegen.emit.python.spelling import docstring
from tablegen.emit.templates import Templates
from tablegen.model import Model

_RUNTIME = ("_cells.py", "_enums.py", "_tables.py")


def render(model: Model, templates: Templates, prefix: str) -> dict[str, str]:
    """Return the text of each file of the package, by its name. Python needs no `prefix`."""
    mistakes = Mistakes()
    check_package(model.name, model.where, mistakes)
    outputs = [output for output in model.outputs() if output.template is None]
    homes = {enum: output.name for output in outputs for enum in output.enums}
    package, files = Namespace(mistakes), {}
    runtime = dict.fromkeys(_RUNTIME)
    for output in outputs:
        name = package.claim(field_name(output.name), f"module '{output.name}'", output.where)
        module = PythonModule(model, output, homes, mistakes)
        if "_codec" in module.runtime:
            runtime["_codec.py"] = None
        with mistakes.gather():
            files[f"{name}.py"] = templates.render(
                "python/module.py.jinja",
                banner=templates.banner,
                module=module,
                helpers=templates.helpers(output, "python"),
            )
    mistakes.raise_any()

    banner = "".join(f"# {line}\n" for line in templates.banner)
    files["__init__.py"] = f"{banner}{docstring(model.doc)}".rstrip() + "\n"
    files["py.typed"] = banner
    files |= {name: banner + templates.source(f"python/{name}") for name in runtime}
    return files
