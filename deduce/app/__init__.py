"""The browser app. `service.answer` is all that its page calls, from a server or on Pyodide."""
