"""Expressions as Promela."""

from hanrei.checkers.printing import ATOM, COMPARISON, OR, PRECEDENCE, PRODUCT, SUM
from hanrei.checkers.spin.names import PromelaNames, QueueNames
from hanrei.steps import expressions as e

MACROS = {"fits+": "FITS_SUM", "fits-": "FITS_DIFFERENCE", "fits*": "FITS_PRODUCT"}


class Expressions:
    """Prints expressions, and collects the macros that they use."""

    def __init__(self, names: PromelaNames) -> None:
        self._names = names
        self.definitions: dict[e.Named | e.Head, tuple[str, str]] = {}  # identifier and body
        self.helpers: set[str] = set()
        self._event: tuple[QueueNames, str] | None = None

    def text(self, expression: e.Expr, at_least: int = OR, beside: e.Expr | None = None) -> str:
        """In parentheses unless it binds `at_least` so tightly. A constant is named by what is `beside`."""
        match expression:
            case e.Const():
                return self._names.constant(expression, beside)
            case e.Var():
                return self._names.of_variable[expression.name]
            case e.Op():
                text, precedence = self._operation(expression.operator, expression.operands)
                return text if precedence >= at_least else f"({text})"
            case e.Named():
                if expression not in self.definitions:
                    body = self.text(expression.body, ATOM)
                    self.definitions[expression] = self._names.identifiers.fresh(expression.name), body
                return self.definitions[expression][0]
            case e.Length():
                queue = self._names.queues[expression.queue]
                queue.counts_ready |= expression.ready_only and queue.defers
                return queue.ready if expression.ready_only else queue.length
            case e.Head():
                queue = self._names.queues[expression.queue]
                head = f"{queue.arrays[expression.field]}[{queue.first}]"
                if not expression.field:
                    return head
                # Only the kinds have a spare place, and an Append may have written this one already.
                if expression not in self.definitions:
                    name = self._names.identifiers.fresh(f"{queue.stem}_head_arg{expression.field}")
                    self.definitions[expression] = name, f"({queue.first} < {queue.length} -> {head} : 0)"
                return self.definitions[expression][0]
            case e.Field():
                assert self._event
                return f"{self._event[0].arrays[expression.field]}[{self._event[1]}]"

    def deferred(self, queue: QueueNames, place: str) -> str:
        """Whether the event at a place in the queue is deferred."""
        self._event = queue, place
        text = self.text(queue.queue.deferred, ATOM)
        self._event = None
        return text

    def _operation(self, symbol: str, operands: tuple[e.Expr, ...]) -> tuple[str, int]:
        if symbol == "!":
            # `!!` is Promela's sorted send, so a negation is no ATOM.
            return f"!{self.text(operands[0], ATOM)}", PRODUCT
        if symbol == "?:":
            return "({} -> {} : {})".format(*map(self.text, operands)), ATOM
        if symbol in ("&&", "||"):
            return f" {symbol} ".join(self.text(part, COMPARISON) for part in operands), PRECEDENCE[symbol]
        left, right = operands
        # The processor traps on the lowest integer modulo -1, although the result fits.
        may_trap = symbol == "%" and not (isinstance(right, e.Const) and right.value != -1)
        if may_trap or symbol in MACROS:
            self.helpers.add(macro := MACROS.get(symbol, "REMAINDER"))
            return f"{macro}({self.text(left, ATOM)}, {self.text(right, ATOM)})", ATOM
        if symbol in PRECEDENCE:
            precedence = PRECEDENCE[symbol]
            return f"{self.text(left, precedence)} {symbol} {self.text(right, precedence + 1)}", precedence
        if self._event and left == e.Field(0):
            kind = e.Head(self._event[0].queue.name)
            return f"{self.text(left)} {symbol} {self.text(right, SUM, kind)}", COMPARISON
        return f"{self.text(left, SUM, right)} {symbol} {self.text(right, SUM, left)}", COMPARISON
