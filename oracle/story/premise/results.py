"""What `answer` answers."""

from oracle.engine.results import Results
from oracle.story.adventure.results import Begun

RESULTS: Results = {"answer": Begun}
