"""Writes a formula's tree as plain Unicode text or as Typst maths, with no more brackets than it needs."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from xoranim.compute.terms import Term

__all__: list[str] = []

_RAISED = str.maketrans("0123456789−-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
_TYPST_CALLS = {
    "log2": "log_2 ",
    "log10": "log_10 ",
    "asin": "arcsin",
    "acos": "arccos",
    "atan": "arctan",
    "sigmoid": "sigma ",
    "relu": 'op("ReLU")',
    "sign": 'op("sign")',
}


class _Grip(IntEnum):
    """How tightly a piece of notation holds together."""

    SUM = 0
    QUOTIENT = 1
    PRODUCT = 2
    POWER = 3
    ATOM = 4


class _Piece(NamedTuple):
    text: str
    grip: _Grip

    def within(self, grip: _Grip) -> str:
        """As an operand that is not the first: a leading minus needs brackets too."""
        return f"({self.text})" if self.grip < grip or self.text[0] in "-−" else self.text

    def leading(self, grip: _Grip) -> str:
        return f"({self.text})" if self.grip < grip else self.text


def plain(term: Term) -> str:
    return _write(term, typst=False).text


def typst(term: Term) -> str:
    return _write(term, typst=True).text


def _write(term: Term, *, typst: bool) -> _Piece:
    parts = [_write(part, typst=typst) for part in term.parts]
    minus = "-" if typst else "−"
    match term.kind, parts:
        case "number", []:
            return _number(term.value, typst=typst)
        case name, []:
            return _Piece("π" if name == "pi" and not typst else name, _Grip.ATOM)
        case "negate", [part]:
            return _Piece(minus + part.within(_Grip.QUOTIENT), min(part.grip or _Grip.ATOM, _Grip.PRODUCT))
        case "+" | "-", [left, right]:
            sign = minus if term.kind == "-" else "+"
            return _Piece(f"{left.text} {sign} {right.within(_Grip.QUOTIENT)}", _Grip.SUM)
        case "*", [left, right]:
            return _product(left, right, typst=typst)
        case "/", [top, bottom] if typst:
            return _Piece(f"frac({top.text}, {bottom.text})", _Grip.PRODUCT)
        case "/", [top, bottom]:
            return _Piece(f"{top.leading(_Grip.QUOTIENT)}/{bottom.within(_Grip.POWER)}", _Grip.QUOTIENT)
        case "^", [base, exponent]:
            return _Piece(base.within(_Grip.ATOM) + _exponent(exponent, typst=typst), _Grip.POWER)
        case name, _:
            return _Piece(_call(name, ", ".join(part.text for part in parts), typst=typst), _Grip.ATOM)
    raise AssertionError(term)


def _number(value: float, *, typst: bool) -> _Piece:
    zeros = value > 1e6 and value % 1e5 == 0  # too many to count at a glance
    digits, _, exponent = (np.format_float_scientific(value, trim="-") if zeros else repr(value)).partition("e")
    digits = digits.removesuffix(".0")
    if not exponent:
        return _Piece(digits, _Grip.ATOM)
    power = f"10^({int(exponent)})" if typst else f"10{str(int(exponent)).translate(_RAISED)}"
    return _Piece(power, _Grip.POWER) if digits == "1" else _Piece(f"{digits} × {power}", _Grip.PRODUCT)


def _product(left: _Piece, right: _Piece, *, typst: bool) -> _Piece:
    first, second = left.leading(_Grip.PRODUCT), right.within(_Grip.PRODUCT)
    if second[0].isdigit() or (typst and second.startswith("frac")):
        joint = " dot " if typst else "·"
    elif typst:
        joint = " "
    elif second[0] == "(" and not first[-1].isalpha():
        joint = ""
    else:
        joint = "" if first[-1].isdecimal() and second[0] in "xπ" and "^" not in first else " "
    return _Piece(first + joint + second, _Grip.PRODUCT)


def _exponent(exponent: _Piece, *, typst: bool) -> str:
    if typst:
        return f"^({exponent.text})"
    if exponent.text.removeprefix("−").isdecimal():
        return exponent.text.translate(_RAISED)
    return f"^{exponent.within(_Grip.ATOM)}"


def _call(name: str, arguments: str, *, typst: bool) -> str:
    if typst:
        return f"root(3, {arguments})" if name == "cbrt" else f"{_TYPST_CALLS.get(name, name)}({arguments})"
    if name == "abs" and "|" not in arguments:
        return f"|{arguments}|"
    return f"{'√' if name == 'sqrt' else name}({arguments})"
