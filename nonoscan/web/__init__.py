"""The local page and its JSON routes.

A request passes ``guard`` and ``intake``, and ``app`` hands it to ``pool``. There a ``worker``
process runs the route's module in ``jobs``. The server's own process opens no file or picture: for
the routes in ``library`` it reads JSON, and stores the rest as it comes.
"""
