"""Serve the page and the API, for `teamsorter serve`.

`app.py` has the routes. Each turns a form into a `WorkOrder` and hands it to the pool of worker
processes, which run the tasks in `api.py` and `page/`. The page itself is in `static/`. Start
with `build_app` in `app.py`. The app has no server, and calls `in_browser.py` for the same tasks.
"""
