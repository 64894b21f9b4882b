"""All that these tests know of Oracle's insides. When a module moves, mend this file and no other."""


def document(campaign):
    """The campaign's whole state, as it is stored."""
    return campaign.state().model_dump(mode="json")


def stored_steps(value):
    """The names of the steps that wait anywhere in a state."""
    if isinstance(value, dict):
        own = {value["step"]} if value.keys() == {"step", "args"} else set()
        return own.union(*map(stored_steps, value.values()))
    return set().union(*map(stored_steps, value)) if isinstance(value, list) else set()
