"""Writes tables of numbers and limits as expressions that a person would write."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import prod

from tablegen.importer.instructions.atoms import integer
from tablegen.importer.instructions.rules import BitLimit, Scaled, WordField, joined, subsets
from tablegen.limits import TABLE_BITS


def sliced(field: WordField, mask: int) -> str:
    """Return the bits of a field that `mask` has, such as `imm` or `imm[7:4, 0]`."""
    places = [place for place, bit in enumerate(field.bits) if mask >> bit & 1]
    return (
        field.name
        if len(places) == len(field.bits)
        else f"{field.name}[{', '.join(bit_runs(places))}]"
    )


def bit_runs(bits: Sequence[int]) -> list[str]:
    """Return bits as a layout lists them, given the least significant first."""
    runs = (list(run) for _, run in groupby(enumerate(bits), lambda each: each[1] - each[0]))
    return [f"{run[-1][1]}:{run[0][1]}" if run[1:] else str(run[0][1]) for run in runs][::-1]


def _number(value: int) -> str:
    return str(value) if abs(value) < 256 else f"{value:#x}"


def _sum(terms: Iterable[tuple[int, str]], constant: int) -> str:
    """Return multiples of expressions and a constant, added up."""
    parts = [(k, term if abs(k) == 1 else f"{term} * {_number(abs(k))}") for k, term in terms]
    parts += [(constant, _number(abs(constant)))] if constant or not parts else []
    parts.sort(key=lambda part: part[0] < 0)
    text = "".join(f" {'-' if sign < 0 else '+'} {part}" for sign, part in parts)
    return text[3:] if text[1] == "+" else f"-{text[3:]}"


def line_of(fields: Sequence[WordField], line: Scaled) -> str:
    source = sliced(next(field for field in fields if field.mask & line.mask), line.mask)
    text = _sum([(line.scale, f"signed({source})" if line.signed else source)], line.offset)
    return f"unsigned({text}, {line.wrap})" if line.wrap else text


def sum_of(fields: Sequence[WordField], mask: int, texts: Mapping[int, str]) -> str | None:
    """Return the formula of a table of texts, if they are numbers and have one."""
    numbers = {
        word: number for word, text in texts.items() if (number := integer(text)) is not None
    }
    return _formula(fields, mask, numbers) if len(numbers) == len(texts) else None


def _formula(fields: Sequence[WordField], mask: int, numbers: Mapping[int, int]) -> str | None:
    top = max(numbers.values()) + 1
    for modulus in (0, top) if min(numbers.values()) >= 0 and len(numbers) > 4 else (0,):
        # What each bit adds, going by two words that differ in it alone.
        weights = {}
        for bit in (1 << bit for field in fields for bit in field.bits if mask >> bit & 1):
            steps = (
                numbers[w | bit] - numbers[w] for w in numbers if not w & bit and w | bit in numbers
            )
            weights[bit] = next(steps, 0)
        rests = {n - sum(k for bit, k in weights.items() if w & bit) for w, n in numbers.items()}
        if len({rest % modulus for rest in rests} if modulus else rests) == 1:
            terms = [term for field in fields for term in _terms(field, weights, modulus)]
            text = _sum(terms, min(rests) % modulus if modulus else min(rests))
            return f"({text}) % {modulus}" if modulus else text
    return None


def _terms(field: WordField, weights: Mapping[int, int], modulus: int) -> Iterator[tuple[int, str]]:
    """Yield a term for each run of bits in which each weighs twice the one before."""
    bits = [1 << bit for bit in field.bits]
    while bits:
        run = bits.pop(0)
        if scale := weights.get(run, 0):
            scale -= modulus if 2 * scale > modulus else 0
            while bits and bits[0] in weights:
                difference = weights[bits[0]] - (scale << run.bit_count())
                if difference % modulus if modulus else difference:
                    break
                run |= bits.pop(0)
            if bits and not modulus and weights.get(bits[0]) == -(scale << run.bit_count()):
                yield scale, f"signed({sliced(field, run | bits.pop(0))})"
            else:
                yield scale, sliced(field, run)


def index_of(fields: Sequence[WordField], mask: int) -> tuple[str, WordField]:
    """Return the bits of `mask` as one number: its expression, and the field that gives it."""
    read = [field for field in fields if field.mask & mask][::-1]
    terms, scale = [], 1
    for field in read:
        terms.append((scale, sliced(field, mask)))
        scale <<= (field.mask & mask).bit_count()
    return _sum(terms[::-1], 0), joined(field.within(mask) for field in read)


def numbers_of(fields: Sequence[WordField], mask: int, numbers: Mapping[int, int]) -> str:
    """Return an expression that gives each word its number. Other words may get any."""
    if formula := _formula(fields, mask, numbers):
        return formula
    index, source = index_of(fields, mask)
    for odd in (min(numbers), max(numbers)) if len(numbers) > 3 else ():
        if formula := _formula(fields, mask, {w: n for w, n in numbers.items() if w != odd}):
            return f"{_number(numbers[odd])} if {index} == {source.get(odd)} else {formula}"
    top = source.put(1 << len(source.bits) >> 1)
    halves = [{w ^ side: n for w, n in numbers.items() if w & top == side} for side in (top, 0)]
    if len(numbers) > 16 and all(halves):
        high, low = (_formula(fields, mask ^ top, half) for half in halves)
        if high and low:
            return f"{high} if {index_of(fields, top)[0]} else {low}"
    return looked_up(fields, mask, {word: _number(number) for word, number in numbers.items()})


def looked_up(fields: Sequence[WordField], mask: int, cells: Mapping[int, str]) -> str:
    index, source = index_of(fields, mask)
    values = range(1 << len(source.bits))
    filler = min(cells.values(), key=len)
    return f"[{', '.join(cells.get(source.put(value), filler) for value in values)}][{index}]"


def conditions(fields: Sequence[WordField], limit: BitLimit) -> list[str]:
    """Return conditions that together mean a limit."""
    read = [field for field in fields if field.mask & limit.mask]
    if len(read) == 1:
        values = map(read[0].within(limit.mask).get, limit.values)
        return [_among(sliced(read[0], limit.mask), sorted(values), limit.inside)]
    names = [sliced(field, limit.mask) for field in read]
    parts = [field.within(limit.mask) for field in read]
    words = limit.values if limit.inside else set(subsets(limit.mask)) - limit.values
    rows = {tuple(part.get(word) for part in parts) for word in words}
    found = []
    if len(rows) > 1 and all(len({*row}) == 1 for row in rows):
        found, names, parts = [f"{name} == {names[0]}" for name in names[1:]], names[:1], parts[:1]
        rows = {row[:1] for row in rows}
    left = {tuple(part.get(word) for part in parts) for word in subsets(joined(parts).mask)}
    if len(parts) == 2 and len(rows) > 1 and not _is_product(rows):
        options = list(_relations(names, rows, left))
        for at, name in enumerate(names):
            # A zero often stands for the greatest value, and so breaks the relation.
            if rows > (zeros := {row for row in left if not row[at]}):
                others = _relations(names, rows - zeros, left)
                options += [
                    (f"{name} == 0 or {text}", pairs | zeros) for text, pairs in others if text
                ]
        text, left = min(options, key=lambda each: len(each[1]))
        found += [text] if text else []
    for at, name in enumerate(names):
        own = {row[at] for row in rows}
        if never := {row[at] for row in left} - own:
            found.append(
                _among(
                    name, sorted(own if len(own) <= len(never) else never), len(own) <= len(never)
                )
            )
            left = {row for row in left if row[at] not in never}
    if left != rows and limit.mask.bit_count() <= TABLE_BITS:
        inside = len(rows) < len(left - rows)
        listed = sorted(map(list, rows if inside else left - rows))
        found.append(f"[{', '.join(names)}] {'in' if inside else 'not in'} {listed}")
    return found


def _is_product(rows: set[tuple[int, ...]]) -> bool:
    return len(rows) == prod(len({*column}) for column in zip(*rows, strict=True))


def _relations(
    names: Sequence[str], rows: set[tuple[int, ...]], every: set[tuple[int, ...]]
) -> Iterator[tuple[str, set[tuple[int, ...]]]]:
    """Yield relations of two fields that hold for all `rows`, with the pairs that each allows."""
    yield "", every
    for sign in (1, -1):
        sums = [first + sign * second for first, second in rows]
        low, high = min(sums), max(sums)
        tests = (
            [("==", low, low)] if low == high else [(">=", low, 1 << 16), ("<=", -1 << 16, high)]
        )
        for operator, least, most in tests:
            other = _sum([(-sign, names[1])], high if operator == "<=" else low)
            allowed = {row for row in every if least <= row[0] + sign * row[1] <= most}
            yield f"{names[0]} {operator} {other}", allowed


def _among(name: str, values: Sequence[int], inside: bool) -> str:
    if len(values) == 1:
        return f"{name} {'==' if inside else '!='} {_number(values[0])}"
    step = values[1] - values[0]
    if len(values) > 3 and list(values) == list(range(values[0], values[-1] + 1, step)):
        listed = f"range({values[0]}, {values[-1] + 1}{f', {step}' if step > 1 else ''})"
    else:
        listed = f"[{', '.join(map(_number, values))}]"
    return f"{name} {'in' if inside else 'not in'} {listed}"
