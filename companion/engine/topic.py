"""Passes news to subscribers, none of whom can keep it from another."""

from collections.abc import Callable
from typing import Generic, TypeVar

from companion.host.timers import Callback

News = TypeVar("News")


class Topic(Generic[News]):
    """A subscriber that raises stays subscribed, and `failed` is told of its error."""

    def __init__(self, failed: Callable[[Exception], None]) -> None:
        self._failed = failed
        self._subscribers: dict[Callable[[News], object], None] = {}  # a set that keeps its order
        self.on_join: Callback = lambda: None

    def __len__(self) -> int:
        return len(self._subscribers)

    def subscribe(self, subscriber: Callable[[News], object]) -> Callback:
        """Returns the function that ends the subscription."""
        self._subscribers[subscriber] = None
        self.on_join()
        return lambda: self._subscribers.pop(subscriber, None)

    def publish(self, news: News) -> None:
        for subscriber in list(self._subscribers):
            try:
                subscriber(news)
            except Exception as error:
                self._failed(error)
