"""What exists in a campaign: people, places, things, factions and threads, with what is known of them.

This package is pure data. `oracle.story.living` changes it in play, and `oracle.intent` reads words against it.
"""
