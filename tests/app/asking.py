"""Asking the app's Python, as its page does."""

import json

from deduce.app.service import answer


class RefusalError(Exception):
    pass


def ask(job, **arguments):
    reply = json.loads(answer(json.dumps({"do": job, **arguments})))
    if "error" in reply:
        raise RefusalError(reply["error"])
    return reply["result"]


def writable(table):
    """Every fact that the page can hold."""
    return {
        value[part].replace("@", slot["name"])
        for slot in table["slots"]
        for value in table["looks"][slot["look"]]["values"]
        for part in value.keys() & {"fact", "denial"}
    }
