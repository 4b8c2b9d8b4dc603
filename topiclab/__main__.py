import sys

from topiclab.cli import main

sys.exit(main())
