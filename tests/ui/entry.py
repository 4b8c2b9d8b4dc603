"""What `app.py` runs, as a plain script, which AppTest needs."""

from pathlib import Path

from topiclab.ui import shell

shell.run(Path(__file__).parents[2] / "pages")
