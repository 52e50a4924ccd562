"""Writes each argument as a message of the language server protocol."""

import sys

for message in sys.argv[1:]:
    print(f"Content-Length: {len(message)}\r\n\r\n{message}", end="")
