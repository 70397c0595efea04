"""The C output: for each module an `.inc` of guarded sections, and a header and a source for it.

The modules here choose names and types, and spell the plans; `templates/c/` lays them out.
"""

from tablegen.emit.c.literals import comment
from tablegen.emit.c.modules import guard, modules_of
from tablegen.emit.templates import Templates
from tablegen.model import Model


def render(model: Model, templates: Templates, prefix: str) -> dict[str, str]:
    """Return the text of each file, by its name. `prefix` goes before every file-scope name."""
    files = {}
    for module in modules_of(model, prefix):
        variables = {
            "module": module,
            "banner": templates.banner,
            "helpers": templates.helpers(module.output, "c", prefix=prefix),
            "comment": comment,
            "guard": guard,
        }
        for suffix in ("inc", "h", "c"):
            text = templates.render(f"c/module.{suffix}.jinja", **variables)
            files[f"{module.output.name}.{suffix}"] = text
    return files
