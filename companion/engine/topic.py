"""Passes news to subscribers, none of whom can keep it from another."""

import logging
from collections.abc import Callable
from typing import Generic, TypeVar

from companion.host.timers import Callback

log = logging.getLogger(__name__)

News = TypeVar("News")


class Topic(Generic[News]):
    """A subscriber that raises stays subscribed. Its first error is logged, and `failed` is told of it."""

    def __init__(self, failed: Callable[[Exception], None]) -> None:
        self._failed = failed
        self._has_failed: dict[Callable[[News], object], bool] = {}
        self.on_join: Callback = lambda: None

    def __len__(self) -> int:
        return len(self._has_failed)

    def subscribe(self, subscriber: Callable[[News], object]) -> Callback:
        """Returns the function that ends the subscription."""
        self._has_failed[subscriber] = False
        self.on_join()
        return lambda: self._has_failed.pop(subscriber, None)

    def publish(self, news: News) -> None:
        for subscriber, has_failed in list(self._has_failed.items()):
            try:
                subscriber(news)
            except Exception as error:
                if not has_failed and subscriber in self._has_failed:
                    self._has_failed[subscriber] = True
                    log.exception("A subscriber has failed.")
                    self._failed(error)
