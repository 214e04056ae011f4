"""The Life viewer: one script and one model, joined by a WebSocket or by a notebook's kernel.

Python holds the pattern and the camera. The script sends what the user did, and draws the frames
that come back, so it knows nothing of rules, formats or vast coordinates.

| Module | Job |
|---|---|
| `server`, `widget` | The two transports, which only carry bytes; `script` is what both deliver |
| `screen` | One window on the model: its commands in, its frames out |
| `model` | What the commands do, each as one of `jobs` |
| `moment`, `report` | The pattern on show with its past; what Identify found |
| `camera`, `dots` | Which cells a window shows, and their pixels |
"""
