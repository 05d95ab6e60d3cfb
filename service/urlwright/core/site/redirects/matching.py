"""Which rule answers a request."""

from collections import Counter
from collections.abc import Callable, Sequence

from urlwright.core.site.redirects.addresses import Address, Pairs
from urlwright.core.site.redirects.rules import Rule
from urlwright.core.syntax.findings import RefusalError

STEPS = 1_000_000


class Budget:
    """Queries can tangle a map so that following it takes the square of its rows."""

    def __init__(self) -> None:
        self._left = STEPS

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise RefusalError("expands-too-far.tangled", limit=STEPS)


def precedence(rule: Rule) -> tuple[int, int]:
    """Sort key: most pairs win, then the earliest row."""
    return -len(rule.source.pairs), rule.row


class Matcher:
    """`fold` gives the form in which a server compares decoded paths."""

    def __init__(
        self,
        rules: Sequence[Rule],
        site: str | None,
        budget: Budget,
        fold: Callable[[str], str] = str,
    ) -> None:
        self.rules, self.site, self.budget, self._fold = rules, site, budget, fold
        self._uses = Counter(pair for rule in rules for pair in rule.source.pairs)
        self._plain: dict[str, Rule] = {}
        # A path may have thousands of sources, so each is filed under its rarest pair.
        self._by_pair: dict[tuple[str, tuple[str, str]], list[Rule]] = {}
        for rule in rules:
            path, pairs = fold(rule.source.key), rule.source.pairs
            if pairs:
                rarest = min(pairs, key=self._uses.__getitem__)
                self._by_pair.setdefault((path, rarest), []).append(rule)
            else:
                self._plain.setdefault(path, rule)
        self._with_queries = {path for path, _ in self._by_pair}

    def has_queries_at(self, address: Address) -> bool:
        return self._fold(address.key) in self._with_queries

    def telling(self, pairs: Pairs) -> Pairs:
        """Keep the pairs that some source asks for. No other can change a request's way."""
        if not pairs or not self._uses:
            return ()
        self.budget.spend(len(pairs) // 8)
        kept = tuple(filter(self._uses.__contains__, pairs))
        return pairs if len(kept) == len(pairs) else kept

    def match(self, address: Address, pairs: Pairs | None = None) -> Rule | None:
        """Return the rule for a request to `address`, with its own query or with `pairs`."""
        if not address.is_on(self.site):
            return None
        return self.at(address.key, address.pairs if pairs is None else pairs)

    def at(self, key: str, pairs: Pairs) -> Rule | None:
        path = self._fold(key)
        if pairs and path in self._with_queries:
            filed = [rule for pair in pairs for rule in self._by_pair.get((path, pair), ())]
            self.budget.spend((len(pairs) + sum(len(it.source.pairs) for it in filed)) // 4)
            sent = set(pairs)
            if held := [rule for rule in filed if sent.issuperset(rule.source.pairs)]:
                return min(held, key=precedence)
        return self._plain.get(path)
