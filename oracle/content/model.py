"""The bases of every piece of content."""

from typing import Any

from pydantic import ConfigDict, SerializerFunctionWrapHandler, model_serializer

from oracle.core.model import Model


class Content(Model):
    """Content is read once and shared between campaigns, so it cannot be changed in place."""

    model_config = ConfigDict(frozen=True)


class Sparse(Content):
    """Content that is stored with only the fields it was given, so that an old save is written back as it was."""

    @model_serializer(mode="wrap")
    def _given_fields(self, dump: SerializerFunctionWrapHandler) -> Any:
        given = self.model_fields_set
        return {key: value for key, value in dump(self).items() if key in given}
