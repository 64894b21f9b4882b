"""One client for nine providers, on two protocols. Importing it loads httpx: do so only to call a model."""

from oracle.narrator.providers.client import Client
from oracle.narrator.providers.failure import ProviderFailure
from oracle.narrator.providers.patience import Deadline
from oracle.narrator.providers.wire import Message, Reply, Usage

__all__ = ["Client", "Deadline", "Message", "ProviderFailure", "Reply", "Usage"]
