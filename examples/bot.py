"""Plays one coop game. Usage: python bot.py ws://127.0.0.1:7529/ws/ROOM"""

import json
import sys
import time
from typing import Any

from websockets.sync.client import ClientConnection, connect

Message = dict[str, Any]
Board = dict[tuple[int, int], str]


def obvious_move(board: Board) -> Message | None:
    """A move that one number proves right."""
    for (row, col), cell in board.items():
        if not cell.isdigit():
            continue
        around = [(row + down, col + across) for down in (-1, 0, 1) for across in (-1, 0, 1)]
        hidden = [pos for pos in around if board.get(pos) == "E"]
        missing = int(cell) - sum(board.get(pos) in ("F", "X") for pos in around)
        if hidden and missing == 0:
            return {"type": "chord", "row": row, "col": col}
        if hidden and missing == len(hidden):
            return {"type": "flag", "row": hidden[0][0], "col": hidden[0][1], "on": True}
    return None


def play(socket: ClientConnection) -> str:
    """Returns how the game ended."""
    board: Board = {}
    you = None
    socket.send(json.dumps({"type": "join", "name": "py", "create": {"no_guess": True}}))
    while True:
        message: Message = json.loads(socket.recv())
        kind = message["type"]
        if kind == "welcome":
            you = message["you"]
        elif kind == "state":
            top, left = message["view"]["row"], message["view"]["col"]
            rows = enumerate(message["board"], top)
            board = {(row, col): cell for row, text in rows for col, cell in enumerate(text, left)}
        elif kind == "diff":
            for row, left, text in message["cells"]:
                board.update({(row, col): cell for col, cell in enumerate(text, left)})
        elif kind == "summary":
            return str(message["status"])
        elif kind == "error" and message["code"] != "game_over":
            sys.exit(message["message"])

        # One request at a time: the next follows the answer to the last.
        answered = kind in ("state", "ack", "hint") or (kind == "diff" and message["by"] == you)
        if answered and message.get("status") not in ("won", "lost"):
            time.sleep(0.07)  # Stays under the limit of rate.
            if kind == "hint":
                move = {"type": "reveal", "row": message["row"], "col": message["col"]}
            else:
                move = obvious_move(board) or {"type": "hint"}
            socket.send(json.dumps({**move, "id": 1}))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with connect(sys.argv[1]) as connection:
        print(play(connection))
