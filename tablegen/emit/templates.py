"""Finds and runs templates, and turns their mistakes into diagnostics."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from traceback import walk_tb
from typing import Any

import jinja2
from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateNotFound, TemplateSyntaxError
from jinja2.bccache import Bucket, BytecodeCache

from tablegen import cache, paths
from tablegen.diagnostics import SourceFile, Span, TablegenError, error, suggest
from tablegen.emit.banner import banner
from tablegen.emit.variables import FILTERS, ByName, kind_of, variables_of
from tablegen.model import Model, Output, Template
from tablegen.version import VERSION

# Before a name, this asks for the bundled template, so that an override can extend it.
_BUNDLED = "!"
_METHODS = ("get", "items", "keys", "values")


class Templates:
    """The templates of one build: the bundled ones, their overrides and the user's own."""

    def __init__(self, model: Model, template_dirs: Sequence[str] = ()) -> None:
        for folder in template_dirs:
            if not os.path.isdir(folder):
                raise error(f"the template folder '{folder}' does not exist")
        self._model = model
        self._loader = _TemplateLoader()
        self._environment = _Environment(self._loader, template_dirs)

    @property
    def read(self) -> tuple[str, ...]:
        """The path of every template file read so far."""
        return tuple(self._loader.files)

    @property
    def absent(self) -> tuple[str, ...]:
        """The paths that were tried in vain. A new file at one of them would change the output."""
        return tuple(self._loader.absent)

    @cached_property
    def banner(self) -> list[str]:
        """The lines that open a generated file: printable text, without comment marks."""
        return banner(self._model)

    def render(self, name: str, /, **variables: object) -> str:
        """Render a bundled template, such as `c/module.inc.jinja`, or the user's override of it."""
        return self._run(self._environment.find(name), None, variables)

    def source(self, name: str) -> str:
        """Return a bundled file that is copied, not rendered, or the user's override of it."""
        try:
            return self._loader.get_source(self._environment, self._environment.find(name))[0]
        except TemplateNotFound as failure:
            raise error(_describe(failure)) from None

    def helpers(self, output: Output, language: str, /, **extra: object) -> str:
        """Render the text that ends a module in `language`; empty if it has no helpers."""
        listed = output.helpers.get(language, ())
        texts = [self.own_file(output, template, **extra).strip("\n") for template in listed]
        return "\n\n".join(f"{text}\n" for text in texts if text)

    def own_file(self, output: Output, template: Template, /, **extra: object) -> str:
        """Render a template that the definitions name, with what docs/templates.md lists."""
        variables = {"banner": self.banner, **variables_of(self._model, output), **extra}
        return self._run(template.path, template.where, variables)

    def _run(self, path: str, named_at: Span | None, variables: Mapping[str, object]) -> str:
        try:
            return self._environment.get_template(path).render(variables)
        except TablegenError:
            raise
        except Exception as failure:  # A template is code, and can fail in any way.
            raise error(_describe(failure), self._place_of(failure) or named_at) from failure

    def _place_of(self, failure: Exception) -> Span | None:
        """Return the innermost template line in the traceback, where Jinja puts them."""
        files = self._loader.files
        for frame, number in reversed(list(walk_tb(failure.__traceback__))):
            if file := files.get(frame.f_code.co_filename):
                line = "".join(file.lines[number - 1 : number])
                return Span(file, number, len(line) - len(line.lstrip()) + 1)
        return None


def _describe(failure: Exception) -> str:
    if isinstance(failure, TemplateNotFound):
        return f"cannot read the template '{failure.name}': {failure.message}"
    if isinstance(failure, RecursionError):
        return "in a template: it includes, extends or calls itself without end"
    reason = failure.message if isinstance(failure, TemplateSyntaxError) else str(failure)
    return f"in a template: {reason or type(failure).__name__}"


class _TemplateLoader(BaseLoader):
    """Loads a template by its path, and remembers it."""

    def __init__(self) -> None:
        self.files: dict[str, SourceFile] = {}
        self.absent: dict[str, None] = {}

    def has(self, path: str) -> bool:
        """Return whether there is a file at `path`."""
        if not (found := os.path.isfile(path)):
            self.absent[path] = None
        return found

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool] | None]:
        try:
            with open(template, encoding="utf-8-sig") as stream:
                text = stream.read()
        except OSError as failure:
            self.absent[template] = None
            raise TemplateNotFound(template, failure.strerror) from None
        except UnicodeDecodeError:
            raise TemplateNotFound(template, "it is not UTF-8") from None
        if text.startswith(paths.LFS_POINTER):
            raise TemplateNotFound(template, paths.LFS_ADVICE)
        shown = template.removeprefix(os.path.join(os.getcwd(), ""))
        self.files[template] = SourceFile(shown, text)
        return text, template, None


class _BytecodeCache(BytecodeCache):
    """Keeps the bundled templates compiled, which takes longer than building a small table."""

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return ascii((name, VERSION, jinja2.__version__))

    def load_bytecode(self, bucket: Bucket) -> None:
        if isinstance(found := cache.read("template", bucket.key), bytes):
            bucket.bytecode_from_string(found)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if bucket.code and bucket.code.co_filename.startswith(paths.TEMPLATES):
            cache.write("template", bucket.key, bucket.bytecode_to_string())


class _Environment(Environment):
    def __init__(self, loader: _TemplateLoader, template_dirs: Sequence[str]) -> None:
        super().__init__(
            loader=loader,
            bytecode_cache=_BytecodeCache(),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self.filters.update(FILTERS)
        self._has, self._beside = loader.has, lru_cache(None)(paths.beside)
        self._template_dirs = template_dirs

    def find(self, name: str) -> str:
        """Return the path of an override of `name`, else of the bundled template."""
        folders = () if name.startswith(_BUNDLED) else self._template_dirs
        for folder in folders:
            if self._has(path := os.path.join(folder, name)):
                return path
        return os.path.join(paths.TEMPLATES, name.removeprefix(_BUNDLED))

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Read `obj.attribute`. A field called `items` or `values` comes before the method."""
        if isinstance(obj, ByName) and (attribute in obj or attribute not in _METHODS):
            return self.getitem(obj, attribute)
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        """Read `obj[argument]`, and say what was meant if one of our names is missing."""
        if not (isinstance(obj, ByName) and isinstance(argument, str)):
            return super().getitem(obj, argument)
        if argument in obj:
            return obj[argument]
        return self.undefined(f"there is no {kind_of(obj)} '{argument}'{suggest(argument, obj)}")

    def join_path(self, template: str, parent: str) -> str:
        """Resolve what `parent` includes: a file beside it, else a bundled name."""
        beside, other = self._beside(parent, template)
        if self._has(beside):
            self._has(other)  # A file that comes there may be taken instead.
            return os.path.normpath(beside)
        return found if self._has(found := self.find(template)) else beside
