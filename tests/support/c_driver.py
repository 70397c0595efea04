"""Writes a C program that uses a module as docs/generated-c.md describes it.

The program reads a request's number and its arguments from each line, and answers with a line of
JSON. Numbers are decimal, modulo 2^64; text and bytes are `x` and hexadecimal.
"""

from pathlib import Path

from tablegen.emit.c import reserved
from tablegen.emit.c.names import identifier
from tablegen.model import CodeType, ListType, MapType, OptionalType, StringType
from tablegen.model.types import is_text

_RUNTIME = Path(__file__).with_name("c_driver.h")


def operands_of(encoding):
    """Return the name of every operand of an encoding."""
    forms = {(p.layout.name, *p.fixed): p for p in encoding.forms()}.values()
    return sorted({f.name for p in forms for f in p.layout.fields if f.name not in p.fixed})


class Driver:
    """`source` is the program, and `requests` says what each number asks for."""

    def __init__(self, model, output, prefix):
        self._prefix = prefix
        bodies = {}
        for name in output.enums:
            bodies |= self._enum(name)
        for table in map(model.tables.__getitem__, output.tables):
            bodies |= self._table(table) if table.arguments is None else self._function(table)
            if table.encoding:
                bodies |= self._encoding(table)
        self.requests = list(bodies)
        cases = "".join(
            f"case {n}: {{\n{body}\n}} break;\n" for n, body in enumerate(bodies.values())
        )
        self.source = (
            f'#include "{model.name}/{output.name}.h"\n'
            f"#include <{_RUNTIME}>\n"
            f"static void t_answer(uint64_t t_request) {{\nswitch (t_request) {{\n{cases}}}\n}}\n"
        )

    def _declared(self, name):
        return identifier(self._prefix + name, reserved.AT_FILE_SCOPE)

    def _linked(self, name):
        return identifier(self._prefix + name, reserved.WHEN_LINKED)

    def _enum(self, name):
        return {
            ("name", name): f"t_put_text({self._declared(f'{name}_name')}(t_number()));",
            ("number", name): f"""
                {self._declared(name)} t_value;
                if ({self._declared(f"{name}_from_name")}(t_text(), &t_value)) T_PUT(t_value);
                else t_put("null");""",
        }

    def _table(self, table):
        array, row = self._linked(table.name), self._declared(table.row_name)
        each = _put_row(f"{array}[t_i]", table.fields)
        bodies = {
            ("rows", table.name): _put_list(self._declared(f"{table.name}_count"), "t_i", each)
        }
        for index in table.indices:
            reads, given = _read(index.key, optional=False)
            call = f"{self._linked(index.name)}({', '.join(given)}"
            if index.match == "all":
                answer = f"""
                    t_put("[");
                    for (size_t t_i = 0; (t_row = {call}, t_i)) != NULL; t_i++) {{
                      t_put(t_i ? "," : "");
                      T_PUT(t_row - {array});
                    }}
                    t_put({call}, SIZE_MAX) ? "!" : "]");"""
            else:
                answer = (
                    f'if ((t_row = {call})) != NULL) T_PUT(t_row - {array}); else t_put("null");'
                )
            bodies["lookup", index.name] = f"{reads} const {row} *t_row; {answer}"
        return bodies

    def _function(self, table):
        reads, given = _read(table.fields[: table.arguments], optional=True)
        call = f"{self._linked(table.lookup or table.name)}({', '.join(given)})"
        result = _put_row("(*t_row)", table.fields[table.arguments :])
        return {
            ("call", table.name): f"""
                {reads} const {self._declared(table.row_name)} *t_row = {call};
                if (t_row) {{ {result} }} else t_put("null");"""
        }

    def _encoding(self, table):
        encoding, array = table.encoding, self._linked(table.name)
        struct, row = self._declared(f"{encoding.name}Operands"), self._declared(table.row_name)
        members = [f"t_fields.{_field(name)}" for name in operands_of(encoding)]
        revision = "t_revision, " if encoding.revision_enum else ""
        encode = f"{self._linked(f'encode{encoding.name}')}(t_row, &t_fields"
        return {
            ("decode", table.name): f"""
                uint64_t t_revision = t_number(); (void)t_revision;
                size_t t_size = 0, t_length = 0;
                const uint8_t *t_data = t_bytes(&t_size, 0);
                {struct} t_fields;
                memset(&t_fields, 0xAA, sizeof t_fields);
                const {row} *t_row = {self._linked(f"decode{encoding.name}")}(
                    {revision}t_data, t_size, &t_fields, &t_length);
                if (!t_row) {{ t_put("null"); break; }}
                t_put("["); T_PUT(t_row - {array}); t_put(","); T_PUT(t_length);
                {"".join(f't_put(","); T_PUT({member});' for member in members)}
                t_put("]");""",
            # A buffer of the exact length must do, and one that is a byte short must not.
            ("encode", table.name): f"""
                const {row} *t_row = &{array}[t_number()];
                {struct} t_fields;
                memset(&t_fields, 0, sizeof t_fields);
                {"".join(f"{member} = t_number();" for member in members)}
                uint8_t t_roomy[4096];
                size_t t_length = {encode}, t_roomy, sizeof t_roomy);
                uint8_t *t_exact = t_allocate(t_length);
                if (t_length && ({encode}, t_exact, t_length - 1) != 0 ||
                                 {encode}, t_exact, t_length) != t_length)) t_put("!");
                t_put_bytes(t_exact, t_length);""",
        }


def _field(name):
    return identifier(name, reserved.EVERYWHERE)


def _read(fields, *, optional):
    """Return the statements that read arguments, and their names."""
    kinds = []
    for field in fields:
        is_optional = isinstance(field.type, OptionalType)
        kinds += [False] * (is_optional and optional)
        kinds.append(is_text(field.type.item if is_optional else field.type))
    reads = [
        f"const char *t_{n} = t_text();" if text else f"uint64_t t_{n} = t_number();"
        for n, text in enumerate(kinds)
    ]
    return " ".join(reads), [f"t_{n}" for n in range(len(kinds))]


def _put_row(row, fields):
    cells = [_put(f"{row}.{_field(field.name)}", field.type, 0) for field in fields]
    return 't_put("[");' + ' t_put(",");\n'.join(cells) + 't_put("]");'


def _put_list(count, index, each):
    loop = f"for (size_t {index} = 0; {index} != (size_t){count}; {index}++)"
    return f't_put("["); {loop} {{ t_put({index} ? "," : ""); {each} }} t_put("]");'


def _put(value, type_, depth):
    index = f"t_i{depth}"
    item = f"{value}.items[{index}]"
    match type_:
        case OptionalType(inner):
            present = _put(f"{value}.value", inner, depth)
            return f'if ({value}.present) {{ {present} }} else {{ t_put("null"); }}'
        case ListType(inner):
            return _put_list(f"{value}.count", index, _put(item, inner, depth + 1))
        case MapType(key, inner):
            pair = _put(f"{item}.key", key, depth + 1), _put(f"{item}.value", inner, depth + 1)
            each = f't_put("["); {pair[0]} t_put(","); {pair[1]} t_put("]");'
            return _put_list(f"{value}.count", index, each)
        case CodeType(result):
            return f"t_put_text({value});" if isinstance(result, StringType) else f"T_PUT({value});"
    return f"t_put_text({value});" if is_text(type_) else f"T_PUT({value});"
