"""The arrays about features: what each adds, drops and excludes, and which a form wants."""

from collections.abc import Callable, Collection

from tablegen.model.instructions.features import FeatureChoices, any_of, feature_choices
from tablegen.model.instructions.sets import InstructionSet
from tablegen.model.instructions.syntax import FEATURES_AT, Syntax, Trees
from tablegen.plan.instructions.arrays import Array, Texts


class FeaturePlanner:
    """Those of one set. `mask` and `program` each store one, and return its position."""

    def __init__(
        self,
        instructions: InstructionSet,
        texts: Texts,
        mask: Callable[[int], int],
        program: Callable[[Syntax], int],
    ) -> None:
        self._set, self._rules = instructions, instructions.feature_rules()
        self._texts, self._mask, self._program = texts, mask, program
        self._gates: dict[FeatureChoices, int] = {}

    def gate(self, tree: Syntax) -> int:
        """Return the program that fails where features rule a syntax out, or 0 if none do."""
        if (choices := feature_choices(tree)) and choices not in self._gates:
            self._gates[choices] = self._program(_test(choices))
        return self._gates.get(choices, 0)

    def tests(self) -> list[Syntax]:
        """Return the trees of the gates so far."""
        return list(map(_test, self._gates))

    def arrays(self) -> list[Array]:
        """Each ends in a row of zeros, since C has no empty arrays."""
        arrays = [self._features(), self._exclusions(), self._wants()]
        for array in arrays:
            array.add(0, 0, 0)
        return arrays

    def _stored(self, names: Collection[str]) -> int:
        return self._mask(self._set.feature_mask(names))

    def _features(self) -> Array:
        doc = "What adding a feature adds, and dropping it drops. The last row has no name."
        features = Array("features", doc, "name adds drops", numbered=True)
        for name in self._set.features:
            text = self._texts.add(name)
            adds, drops = map(self._stored, (self._rules.added([name]), self._rules.dropped(name)))
            features.append(name, text, adds, drops)
        return features

    def _exclusions(self) -> Array:
        doc = "Features that no machine of a base has all at once. The last row has no message."
        exclusions = Array("exclusions", doc, "base features message", numbered=True)
        for each in self._rules.exclusions:
            base = list(self._set.bases).index(each.base)
            exclusions.append("", base, self._stored(each.features), self._texts.add(each.message))
        return exclusions

    def _wants(self) -> Array:
        doc = "What a `gate` wants if the program `test` fails. The last row has no gate."
        wants, names = Array("wants", doc, "gate test text", numbered=True), [*self._set.features]
        for choices, gate in self._gates.items():
            for choice in choices:
                spelled = ("-+"[has] + names[bit - FEATURES_AT] for bit, has in sorted(choice))
                test = self._program(_test((choice,)))
                wants.append("", gate, test, self._texts.add(" or ".join(spelled)))
        return wants


def _test(choices: FeatureChoices) -> Syntax:
    """Return a tree that gives a number on just the machines that meet some choices."""
    trees = Trees()
    return trees.series([*(any_of(trees, choice) for choice in choices), trees.word("", 1)])
