"""What definitions promise their consumers, read alike from them and from their snapshot."""

from tablegen.model import IntType, Model
from tablegen.model.layouts import LAYOUT_ENUM


def exported_tables(model: Model) -> set[str]:
    """Return the tables and functions that a generated module holds."""
    return {name for output in model.outputs() if not output.template for name in output.tables}


def follows_names(model: Model, name: str) -> bool:
    """Say whether an enum's numbers merely follow the order of its names, promising nothing."""
    enum = model.enums[name]
    if name == LAYOUT_ENUM and model.layouts:
        return True
    numbers = [enum.members[member] for member in sorted(enum.members)]
    if enum.of is None or numbers != list(range(len(numbers))):
        return False
    if enum.of not in model.classes:
        return True  # A snapshot names the class only if this held of its definitions.
    # Numbers that a field gives may happen to be in name order too.
    class_ = model.classes[enum.of]
    givers = {field.name for field in class_.fields if isinstance(field.type, IntType)}
    for member, number in enum.members.items():
        if givers:
            givers &= {o.field.name for o in class_.explain(member).fields if o.value == number}
    return not (givers and enum.members)
