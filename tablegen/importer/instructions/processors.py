"""The features and processors of a target, and what its predicates need."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import product

from tablegen.importer.instructions.dags import Dag, dag, listed
from tablegen.importer.instructions.rules import Needs
from tablegen.importer.records import LlvmRecord, Records


class LlvmProcessors:
    """All by the names that `-mattr` and `-mcpu` take.

    Attributes:
        docs: What each feature is.
        implies: The features that each one brings with it.
        processors: The features that each lists.
    """

    def __init__(self, records: Records) -> None:
        self._records = records
        features = records.derived_from("SubtargetFeature")
        self._names = {f.name: name for f in features if (name := f.optional_text("Name"))}
        # Of `Dump` and `dump`, -mattr can name only the second.
        every = set(self._names.values())
        self._names = {
            key: name.lower() if name.lower() in every else name
            for key, name in self._names.items()
        }
        features = [feature for feature in features if feature.name in self._names]
        self.docs = {self._names[f.name]: f.optional_text("Desc") for f in features}
        self.implies = {self._names[f.name]: self._features(f, "Implies") for f in features}
        self.processors = {
            each.text("Name"): self._features(each, "Features")
            for each in records.derived_from("Processor")
        }
        # llvm-mc puts what -mattr names in lower case.
        self.settable = [name for name in self.docs if name == name.lower()]
        self._conditions = cache(self._condition)
        self._everything = ""
        self._find_everything()

    def _features(self, record: LlvmRecord, field: str) -> list[str]:
        return [self._names[name] for name in listed(record, field) if name in self._names]

    def _find_everything(self) -> None:
        """A feature that meets most predicates reads better as one that implies what they ask."""
        predicates = self._records.derived_from("AssemblerPredicate")
        all_needs = [needs for each in predicates if (needs := self._conditions(each.name))]
        counts = Counter(name for needs in all_needs for name in needs[0] if len(needs[0]) > 1)
        for name, count in counts.most_common(1):
            if count > max(len(all_needs) // 2, 10):
                self._everything = name
                asked = {each for needs in all_needs for clause in needs for each in clause}
                self.implies[name] = sorted(asked & self.docs.keys() - {name})
                self._conditions.cache_clear()

    def closure(self, features: Iterable[str]) -> frozenset[str]:
        """Return the features with all that they imply."""
        found, waiting = set(), list(features)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += self.implies[name]
        return frozenset(found)

    def needs(self, instruction: LlvmRecord) -> Needs:
        predicates = listed(instruction, "Predicates")
        return tuple(dict.fromkeys(each for name in predicates for each in self._conditions(name)))

    def _condition(self, predicate: str) -> Needs:
        return self._clauses(dag(self._records.defs.get(predicate), "AssemblerCondDag"), False)

    def _clauses(self, condition: Dag, negated: bool) -> Needs:
        if condition.head in self._names:
            return ((f"{'-' if negated else ''}{self._names[condition.head]}",),)
        parts = [
            self._clauses(arg, negated != (condition.head == "not"))
            for arg in condition.args
            if self._names.get(arg.head) != self._everything
        ]
        if condition.head == ("all_of" if negated else "any_of"):
            return tuple(tuple(dict.fromkeys(sum(each, ()))) for each in product(*parts) if each)
        return sum(parts, ())
