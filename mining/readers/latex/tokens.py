"""A stream of TeX tokens that expands the author's own macros, within a bound."""

import re
from dataclasses import dataclass

from mining.readers.latex.vocabulary import STRUCTURAL
from mining.readers.limits import Unreadable

PARAGRAPH = "\\par"

_TOKEN = re.compile(
    r"\\[a-zA-Z@]+|\\.|\n[ \t]*\n\s*|[ \t]+|#+\d|\$\$|---?|``|''|[a-zA-Z]+(?: [a-zA-Z]+)*|.",
    re.DOTALL,
)
_EXPANSION_ALLOWANCE = 1_000_000
_EXPANSIONS_PER_TOKEN = 20
_LONGEST_OPTION = 2000


@dataclass
class Macro:
    body: list[str]
    arguments: int = 0
    default: list[str] | None = None


def tokenize(source: str) -> list[str]:
    tokens = _TOKEN.findall(source)
    return [
        (PARAGRAPH if token.count("\n") > 1 else " ") if token.isspace() else token
        for token in tokens
    ]


class Tokens:
    def __init__(self, source: str) -> None:
        # Reversed, so that taking the next token and putting some back are both cheap.
        self._stack = tokenize(source)[::-1]
        self._allowance = _EXPANSION_ALLOWANCE + _EXPANSIONS_PER_TOKEN * len(self._stack)
        self.macros: dict[str, Macro] = {}

    def __len__(self) -> int:
        return len(self._stack)

    def peek(self) -> str:
        return self._stack[-1] if self._stack else ""

    def take(self) -> str:
        return self._stack.pop() if self._stack else ""

    def take_if(self, token: str) -> bool:
        return self.peek() == token and bool(self.take())

    def put_back(self, tokens: list[str]) -> None:
        self._allowance -= len(tokens) + 1
        if self._allowance < 0:
            raise Unreadable("its macros expand without end")
        self._stack += reversed(tokens)

    def stands_for_word(self) -> bool:
        """Whether "{}" or "\\ " follows, which only a macro that prints a word needs."""
        return self.peek() == "\\ " or self._stack[-2:] == ["}", "{"]

    def skip_spaces(self) -> None:
        while self.take_if(" "):
            pass

    def until(self, *ends: str) -> list[str]:
        """Up to the first of `ends` outside braces, which is taken but not returned."""
        tokens: list[str] = []
        depth = 0
        while (token := self.take()) and not (depth <= 0 and token in ends):
            depth += (token == "{") - (token == "}")
            tokens.append(token)
        return tokens

    def argument(self) -> list[str]:
        self.skip_spaces()
        if self.peek() in ("", "}", PARAGRAPH):
            return []
        token = self.take()
        if token == "{":
            return self.until("}")
        if token[0].isalpha() and len(token) > 1:
            self.put_back(tokenize(token[1:]))
            return [token[0]]
        return [token]

    def name(self) -> str:
        return "".join(self.argument()).strip()

    def option(self) -> list[str] | None:
        if self.peek() != "[" or "]" not in self._stack[-_LONGEST_OPTION:]:
            return None
        self.take()
        return self.until("]")

    def skip_options(self) -> None:
        self.take_if("*")
        while self.option() is not None:
            pass

    def skip_attached(self) -> None:
        """Skips whatever arguments follow directly."""
        self.skip_options()
        while self.peek() == "{":
            self.argument()
            self.skip_options()

    def expand(self, macro: Macro) -> None:
        arguments = []
        if macro.default is not None:
            option = self.option()
            arguments.append(macro.default if option is None else option)
        arguments += [self.argument() for _ in range(macro.arguments - len(arguments))]
        by_mark = {f"#{number}": tokens for number, tokens in enumerate(arguments, 1)}
        self.put_back([part for token in macro.body for part in by_mark.get(token, [token])])

    def skip_conditional(self) -> None:
        depth = 1
        while depth and (token := self.take()):
            depth += token.startswith("\\if") and token not in ("\\iff", "\\ifthenelse")
            depth -= token == "\\fi" or (token == "\\else" and depth == 1)

    def environment(self, name: str) -> list[str]:
        """Takes all up to the environment's end, which a macro such as \\ee may hide."""
        content, depth = [], 1
        while token := self.take():
            if token in self.macros and "\\end" in self.macros[token].body[:2]:
                self.expand(self.macros[token])
            elif token not in ("\\begin", "\\end"):
                content.append(token)
            elif self.name().rstrip("*") == name:
                depth += 1 if token == "\\begin" else -1
                if not depth:
                    break
        return content

    def define(self, command: str) -> None:
        name, macro = self._definition(command)
        if command == "let":
            macro = self.macros.get("".join(macro.body), macro)
        is_internal = any("@" in token[1:] and len(token) > 2 for token in macro.body)
        # "\let\old\emph \def\emph{\old}" wraps a command whose meaning is not a macro here.
        aliases = (self.macros[token].body for token in macro.body if token in self.macros)
        is_circular = name in macro.body or [name] in aliases
        if name.startswith("\\") and not (name[1:] in STRUCTURAL or is_internal or is_circular):
            self.macros[name] = macro

    def _definition(self, command: str) -> tuple[str, Macro]:
        """Reads what follows \\newcommand, \\def, \\let and their kin."""
        self.take_if("*")
        name = self.name()
        self.skip_spaces()
        if command == "let":
            self.take_if("=")
            return name, Macro(self.argument())
        if command.endswith("def"):
            count = sum(token.startswith("#") for token in self.until("{"))
            return name, Macro(self.until("}"), count)
        digit = "".join(self.option() or "0").strip()
        default = self.option()
        return name, Macro(self.argument(), int(digit) if digit in set("123456789") else 0, default)
