"""What every resource can do, and finding one by its address: `points`, `slot 3`, `dose Sleep`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping

from bot.rules.model.gauge import Gauge


class Resource(ABC):
    """A view of what a sheet stores. One with parts holds an amount of each, as slots do of each level."""

    key: str

    def parts(self) -> Iterable[str]:
        """Return the parts that a DM is offered to adjust."""
        return [""]

    @abstractmethod
    def change(self, by: int, part: str = "") -> None:
        """Add to the resource or take from it, as far as its range allows."""

    @abstractmethod
    def gauge(self, part: str = "") -> Gauge: ...


class Ledger:
    """Paying, refunding and adjusting go through here. An unknown address raises `KeyError`."""

    def __init__(self, resources: Iterable[Resource], behind: "Callable[[], Ledger] | None" = None) -> None:
        """Gather the resources. The ledger `behind` is made only for an address that is not among them."""
        self.resources, self._behind = {resource.key: resource for resource in resources}, behind

    def _find(self, address: str) -> tuple[Resource, str]:
        if address in self.resources:
            return self.resources[address], ""
        key, _, part = address.rpartition(" ")
        if key not in self.resources:
            key, _, part = address.partition(" ")
        if key not in self.resources and self._behind:
            return self._behind()._find(address)
        return self.resources[key], part

    def addresses(self) -> list[str]:
        """Return the address of each part that a DM can adjust."""
        return [f"{key} {part}".rstrip() for key, resource in self.resources.items() for part in resource.parts()]

    def change(self, address: str, by: int) -> None:
        resource, part = self._find(address)
        resource.change(by, part)

    def gauge(self, address: str) -> Gauge:
        resource, part = self._find(address)
        return resource.gauge(part)

    def pay(self, spend: Mapping[str, int]) -> None:
        for address, amount in spend.items():
            self.change(address, -amount)

    def refund(self, spend: Mapping[str, int]) -> None:
        for address, amount in spend.items():
            self.change(address, amount)
